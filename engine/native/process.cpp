#include "native/process.hpp"

#include "core/limits.hpp"

namespace stackglass::native {

Process::Process(const Image& image, std::shared_ptr<Console> host_console) : console(std::move(host_console)) {
    for (const Section& section : image.sections) {
        const bool writable = section.kind != SegmentKind::text && section.kind != SegmentKind::rodata;
        memory.map({{section.begin, section.end}, section.kind, writable});
        memory.poke(section.begin, section.bytes);
    }
    for (const MissingData& missing : image.missing) memory.mark_missing(missing);
    memory.map({{image.heap_begin, image.heap_begin}, SegmentKind::heap, true});
    const Address stack_end = (image.stack_pointer / page_size + 1) * page_size;
    memory.map({{stack_end - limits::stack_bytes, stack_end}, SegmentKind::stack, true});
}

void Process::add_to(Digest& digest) const {
    memory.add_to(digest);
    calls.add_to(digest);
    library.add_to(digest);
    digest.add(cursor, steps, extra_work);
}

} // namespace stackglass::native
