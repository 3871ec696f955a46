#include "native/describe.hpp"

#include "native/describe/frames.hpp"
#include "native/describe/segments.hpp"

namespace stackglass::native {

void describe(Scene& scene, const Subject& subject) {
    for (RegisterGroup& group : scene.registers) {
        for (std::size_t index = 0; index < group.cells.size(); ++index) {
            Cell& cell = group.cells[index];
            subject.fill(cell);
            // A library call uses argument registers that the program itself need not mention.
            if (cell.read || cell.written) group.used[index] = true;
        }
    }
    describe_frames(scene, subject);
    describe_segments(scene, subject);
}

} // namespace stackglass::native
