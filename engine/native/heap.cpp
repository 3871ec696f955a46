#include "native/heap.hpp"

#include "core/limits.hpp"
#include "native/alignment.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace stackglass::native {
namespace {

constexpr std::uint64_t granule = Heap::usual_alignment;
/// Up to here every chunk size has a bin of its own; above, each doubling has eight.
constexpr std::uint64_t largest_small_chunk = 1024;
constexpr unsigned sub_bin_bits = 3;
/// Bounds the table, which would otherwise outgrow the heap that it describes.
constexpr std::size_t most_blocks = limits::heap_bytes / 32;

std::size_t bin_of(std::uint64_t chunk) {
    if (chunk <= largest_small_chunk) return chunk / granule;
    const int doublings = std::bit_width(chunk) - std::bit_width(largest_small_chunk);
    const std::uint64_t leading_bits = chunk >> (std::bit_width(chunk) - 1 - sub_bin_bits);
    return largest_small_chunk / granule + 1 + ((doublings - 1) << sub_bin_bits) + leading_bits;
}

} // namespace

void Heap::place(Address begin, unsigned pointer_size) {
    begin_ = begin;
    header_size_ = pointer_size;
}

HeapBlock Heap::operator[](std::size_t index) const {
    const Record& record = records_[index];
    const bool freed = record.status == Status::binned || record.status == Status::wilderness;
    return {begin_ + record.offset, record.size, freed, record.status == Status::area, record.allocated_by};
}

std::optional<std::size_t> Heap::index_at_or_before(Address address) const {
    if (records_.empty() || address < begin_ + records_[0].offset) return std::nullopt;
    const auto starts_after = [&](std::size_t index) { return begin_ + records_[index].offset > address; };
    // Most heaps hold blocks of much the same size, so the search widens from a guess by proportion.
    std::size_t low = std::min(address - begin_, top_ - 1) * size() / top_;
    std::size_t high = low + 1;
    for (std::size_t stride = 1; starts_after(low); stride *= 2) high = std::exchange(low, low - std::min(low, stride));
    for (std::size_t stride = 1; high < size() && !starts_after(high); stride *= 2) {
        low = std::exchange(high, std::min(size(), high + stride));
    }
    while (high - low > 1) {
        const std::size_t middle = (low + high) / 2;
        (starts_after(middle) ? high : low) = middle;
    }
    return low;
}

std::optional<std::size_t> Heap::index_of(Address address) const {
    const auto index = index_at_or_before(address);
    if (!index) return std::nullopt;
    const HeapBlock block = (*this)[*index];
    return address - block.address < std::max<std::uint64_t>(block.size, 1) ? index : std::nullopt;
}

std::uint64_t Heap::capacity(std::size_t index) const {
    return (index + 1 == size() ? top_ : records_[index + 1].offset) - records_[index].offset;
}

/// glibc's request2size.
std::uint64_t Heap::chunk_for(std::uint64_t size) const {
    return std::max(4 * header_size_, align_up(size + header_size_, granule));
}

/// Room to spare keeps a large block that grows a little at a time from needing a new place every time.
std::uint64_t Heap::roomy_chunk_for(std::uint64_t size) const {
    return chunk_for(chunk_for(size) > largest_small_chunk ? size + size / 4 : size);
}

Address Heap::allocate(const Request& request, std::uint64_t& work) {
    if (request.size > limits::heap_bytes || request.alignment > limits::heap_bytes) return 0;
    if (const Address address = reuse(request)) return address;
    if (!worth_merging()) {
        if (const Address address = append(request)) return address;
        if (binned_bytes_ == 0) return 0;
    }
    constexpr std::uint64_t work_per_block = 16;
    work += size() * work_per_block;
    const Heap before = *this;
    merge_freed(before, roomy_chunk_for(request.size));
    Address address = reuse(request);
    if (address == 0) address = append(request);
    if (address == 0) *this = before;
    return address;
}

Address Heap::reuse(const Request& request) {
    const std::uint64_t chunk = chunk_for(request.size);
    const std::size_t last_bin = chunk <= largest_small_chunk ? bin_of(chunk) : bin_of(2 * chunk);
    for (std::size_t bin = bin_of(chunk); bin <= last_bin; ++bin) {
        if (bins_[bin] == 0) continue;
        const std::size_t index = bins_[bin] - 1;
        const Record found = records_[index];
        const std::uint64_t room = capacity(index);
        if (room < chunk || ((begin_ + found.offset) & (request.alignment - 1)) != 0) continue;
        bins_[bin] = found.next_in_bin;
        binned_bytes_ -= std::min(binned_bytes_, room);
        records_.edit(index) = {request.caller, found.offset, static_cast<std::uint32_t>(request.size), 0,
                                Status::live};
        return begin_ + found.offset;
    }
    return 0;
}

Address Heap::append(const Request& request) {
    const bool replaces_last = !records_.empty() && records_.back().status == Status::wilderness;
    const std::uint64_t free_from = std::max(granule, replaces_last ? records_.back().offset : top_);
    const std::uint64_t offset = align_up(begin_ + free_from, std::max(granule, request.alignment)) - begin_;
    std::uint64_t chunk = chunk_for(request.size);
    if (offset + chunk > limits::heap_bytes || size() >= most_blocks) return 0;
    if (request.growing) chunk = std::min(roomy_chunk_for(request.size), limits::heap_bytes - offset);
    if (replaces_last) drop_last();
    records_.push_back({request.caller, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(request.size), 0,
                        Status::live});
    top_ = offset + chunk;
    grown_since_merge_ += chunk;
    return begin_ + offset;
}

void Heap::drop_last() {
    top_ = records_.back().offset;
    records_.pop_back();
}

void Heap::release(std::size_t index) {
    if (index + 1 == size() && capacity(index) > largest_small_chunk) {
        records_.edit(index).status = Status::wilderness;
    } else {
        put_in_bin(index);
    }
}

void Heap::put_in_bin(std::size_t index) {
    const std::uint64_t room = capacity(index);
    std::uint32_t& first = bins_[bin_of(room)];
    Record& record = records_.edit(index);
    record.status = Status::binned;
    record.next_in_bin = first;
    first = index + 1;
    binned_bytes_ += room;
}

bool Heap::resize(std::size_t index, std::uint64_t new_size) {
    if (new_size > limits::heap_bytes) return false;
    const std::uint64_t end = records_[index].offset + chunk_for(new_size);
    if (index + 1 == size() && end <= limits::heap_bytes) {
        top_ = end;
    } else if (chunk_for(new_size) > capacity(index)) {
        return false;
    }
    records_.edit(index).size = new_size;
    return true;
}

/// Merging takes time in proportion to the table, so the heap must have grown in that proportion since the last time.
bool Heap::worth_merging() const {
    return binned_bytes_ >= std::max(limits::mebibyte, top_ / 2) && grown_since_merge_ >= size() * granule;
}

/// Rebuilds the table with each run of freed blocks as one. No block can be inserted later, so chunks of the size that
/// is in demand are cut from the runs now.
void Heap::merge_freed(const Heap& old, std::uint64_t wanted_chunk) {
    records_.resize(0);
    bins_ = {};
    binned_bytes_ = grown_since_merge_ = 0;
    constexpr std::size_t fewest_cuts = 1024;
    std::size_t cuts = std::min(std::max(old.size() / 2, fewest_cuts), most_blocks - std::min(most_blocks, old.size()));
    const auto add_free = [&](std::uint64_t chunk) {
        records_.push_back(
            {0, static_cast<std::uint32_t>(top_), static_cast<std::uint32_t>(chunk - header_size_), 0, Status::binned});
        top_ += chunk;
        put_in_bin(size() - 1);
    };
    top_ = old.records_[0].offset;
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (old[index].freed) continue;
        const Record& kept = old.records_[index];
        for (; cuts != 0 && kept.offset - top_ >= wanted_chunk + chunk_for(0); --cuts) add_free(wanted_chunk);
        if (kept.offset - top_ >= chunk_for(0)) add_free(kept.offset - top_);
        records_.push_back(kept);
        top_ = kept.offset + old.capacity(index);
    }
}

bool Heap::move_top(std::int64_t increment, Address caller) {
    const auto bytes = static_cast<std::uint64_t>(increment);
    if (increment == 0) return true;
    if (increment < 0) return shrink_areas(-bytes);
    if (bytes > limits::heap_bytes - top_ || size() >= most_blocks) return false;
    if (!records_.empty() && records_.back().status == Status::wilderness) put_in_bin(size() - 1);
    records_.push_back({caller, static_cast<std::uint32_t>(top_), static_cast<std::uint32_t>(bytes), 0, Status::area});
    break_ = top_ += bytes;
    return true;
}

bool Heap::shrink_areas(std::uint64_t bytes) {
    if (bytes > top_) return false;
    const std::uint64_t new_top = top_ - bytes;
    std::size_t kept = size();
    for (std::uint64_t covered_from = top_; covered_from > new_top; covered_from = records_[--kept].offset) {
        if (kept == 0 || records_[kept - 1].status != Status::area) return false;
    }
    if (records_[kept].offset < new_top) {
        records_.edit(kept).size = new_top - records_[kept].offset;
        ++kept;
    }
    records_.resize(kept);
    break_ = top_ = new_top;
    return true;
}

void Heap::add_to(Digest& digest) const {
    records_.add_to(digest);
    digest.add(bins_, top_, break_, binned_bytes_, grown_since_merge_);
}

} // namespace stackglass::native
