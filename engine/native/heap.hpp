// The heap and its table of blocks. The table lies outside guest memory, so no overflow can corrupt it.
//
// Blocks are spaced as glibc spaces them. A freed block stays in the table until it is reused, and freed neighbours are
// merged only when much memory lies idle, so the picture of a small program holds still.
#pragma once

#include "core/memory.hpp"
#include "core/paged_vector.hpp"

namespace stackglass::native {

struct HeapBlock {
    Address address = 0;
    std::uint64_t size = 0; ///< As requested.
    bool freed = false;
    bool from_break = false;  ///< An area from sbrk or brk, which `free` does not take.
    Address allocated_by = 0; ///< The call or ecall instruction; 0 for merged free space.
};

class Heap {
public:
    static constexpr std::uint64_t usual_alignment = 16;

    explicit Heap(const Ledger& ledger) : records_(ledger) {}
    void place(Address begin, unsigned pointer_size);

    // The table, in address order.

    std::size_t size() const { return records_.size(); }
    HeapBlock operator[](std::size_t index) const;
    /// The last block that starts at or before `address`, which may lie past its end.
    std::optional<std::size_t> index_at_or_before(Address address) const;
    /// The block that holds `address`, or starts there and is empty.
    std::optional<std::size_t> index_of(Address address) const;
    /// How large the block could be without moving.
    std::uint64_t usable_size(std::size_t index) const { return capacity(index) - header_size_; }

    /// The end of the last block.
    Address top() const { return begin_ + top_; }
    /// What brk reports: the end of the last area, or the top if there has been none.
    Address program_break() const { return break_ == 0 ? top() : begin_ + break_; }

    // Changes. The caller extends the heap segment to top().

    struct Request {
        std::uint64_t size = 0;
        Address caller = 0;
        std::uint64_t alignment = usual_alignment; ///< A power of two.
        bool growing = false;                      ///< From realloc, so likely to grow again.
    };
    /// 0, with nothing changed, if the heap is full. Adds to `work` what went beyond constant time.
    Address allocate(const Request& request, std::uint64_t& work);
    void release(std::size_t index);
    /// False, with nothing changed, if the block would have to move.
    bool resize(std::size_t index, std::uint64_t size);
    /// Adds an area at the top, or takes from the areas there. False, with nothing changed, if it cannot.
    bool move_top(std::int64_t increment, Address caller);

    void add_to(Digest& digest) const;

private:
    enum class Status : std::uint32_t {
        live,
        binned,
        wilderness, ///< Large, freed and last: the next block at the top takes its place.
        area
    };
    struct Record {
        Address allocated_by;
        std::uint32_t offset;
        std::uint32_t size;
        std::uint32_t next_in_bin; ///< An index plus one; 0 ends the list.
        Status status;
    };
    static constexpr std::size_t bin_count = 224;

    std::uint64_t capacity(std::size_t index) const;
    std::uint64_t chunk_for(std::uint64_t size) const;
    std::uint64_t roomy_chunk_for(std::uint64_t size) const;
    void put_in_bin(std::size_t index);
    Address reuse(const Request& request);
    Address append(const Request& request);
    void drop_last();
    bool worth_merging() const;
    void merge_freed(const Heap& old, std::uint64_t wanted_chunk);
    bool shrink_areas(std::uint64_t bytes);

    PagedVector<Record> records_;
    std::array<std::uint32_t, bin_count> bins_{}; ///< Lists of freed blocks by size, last freed first.
    Address begin_ = 0;
    std::uint64_t header_size_ = 0;
    // Offsets from begin_.
    std::uint64_t top_ = 0;
    std::uint64_t break_ = 0;
    std::uint64_t binned_bytes_ = 0;
    std::uint64_t grown_since_merge_ = 0;
};

} // namespace stackglass::native
