// Follows which section a file's statements go to. Until its first section directive, that is inferred from each
// statement, since Compiler Explorer filters those directives out and fragments never had them.
#pragma once

#include "native/assembler/assembly.hpp"

namespace stackglass::native::assembler {

class Sections {
public:
    explicit Sections(Assembly& assembly) : assembly_(assembly), object_(assembly.object) {}

    void begin_file();
    /// Returns false if the directive is not about sections.
    bool read_directive(std::string_view name, Operands& operands);

    void add_label(SymbolId id, Origin origin);
    /// Fails outside a code section.
    bool prepare_for_instruction(Origin origin);
    /// `alignment` is the natural one of the data that follows.
    void prepare_for_data(unsigned alignment, bool is_zero, Origin origin);
    /// .comm: a zeroed variable in a section of its own.
    void add_common(SymbolId id, Expression size, std::uint64_t alignment, Origin origin);
    void align(Fragment padding);

    bool is_dropping() const { return object_.section().group == Group::dropped; }
    void set_automatic_alignment(bool on) { aligns_data_ = on && object_.dialect.aligns_data; }

private:
    void read_section(Operands& operands);
    void read_standard_section(std::string_view name, Group group, Operands& operands);
    void keep_address(Address address);
    void enter(std::string_view name, Group group);
    void infer_data_section(bool is_zero);
    /// Pads, and takes along the labels that name what comes next.
    void align_with_labels(std::uint64_t alignment, Origin origin);
    void move_labels_here();

    Assembly& assembly_;
    Object& object_;
    std::unordered_map<std::string_view, std::uint32_t> by_name_;
    std::vector<std::uint32_t> stack_;
    std::uint32_t previous_ = 0;
    std::vector<SymbolId> waiting_labels_;
    bool inferring_ = true;
    std::optional<Address> listed_address_; ///< Of the latest line that had one.
    bool anchored_ = false;
    bool aligns_data_ = false;
};

} // namespace stackglass::native::assembler
