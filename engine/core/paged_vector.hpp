// A growable array of plain records in copy-on-write pages, for the engine's own part of guest state: the call stack,
// the table of heap blocks. Copying it costs next to nothing, however long it is.
#pragma once

#include "core/pages.hpp"

namespace stackglass {

template <typename Record>
    requires std::has_unique_object_representations_v<Record>
class PagedVector {
public:
    static constexpr std::size_t per_page = page_size / sizeof(Record);

    explicit PagedVector(Ledger ledger) : pages_(std::move(ledger)) {}

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    /// Valid until the next change.
    const Record& operator[](std::size_t index) const {
        return reinterpret_cast<const Record*>(pages_.readable(index / per_page))[index % per_page];
    }
    const Record& back() const { return (*this)[size_ - 1]; }

    /// Valid until the vector is next copied. The other records of its page lie around it.
    Record& edit(std::size_t index) {
        return reinterpret_cast<Record*>(pages_.writable(index / per_page))[index % per_page];
    }

    void push_back(Record record) { edit(size_++) = record; }
    void pop_back() { --size_; }
    /// Records that it uncovers keep what was last written there, or zeros.
    void resize(std::size_t size) { size_ = size; }

    void add_to(Digest& digest) const {
        digest.add(size_);
        for (std::size_t index = 0; index < size_; ++index) digest.add((*this)[index]);
    }

private:
    Pages pages_;
    std::size_t size_ = 0;
};

} // namespace stackglass
