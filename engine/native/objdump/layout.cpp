// Where the sections of a paste lie, and which of their bytes it lacks.
#include "native/objdump/recovery.hpp"

#include <algorithm>

namespace stackglass::native::objdump {
namespace {

/// After the last section of a complete -s, where the only thing left is .bss.
constexpr std::uint64_t guessed_bss_bytes = 0x100'0000;
/// A constant this near above the code is taken for an address.
constexpr std::uint64_t near_bytes = 0x10'0000;

/// The addresses of data that the code names, each with what objdump calls it.
std::map<Address, std::string> named_data(const Paste& paste) {
    std::map<Address, std::string> data;
    if (paste.unlinked) return data;
    const Address code = paste.dump.instructions.front().address;
    for (std::size_t index = 0; const std::optional<Reference>& reference : paste.references) {
        const std::optional<Annotation>& note = paste.dump.instructions[index++].annotation;
        if (reference ? reference->is_control() : !note) continue;
        const Address address = reference ? reference->address : note->address;
        const bool is_certain = reference && reference->base != Reference::Base::absolute;
        const bool is_near = address - code < near_bytes && address >= page_size;
        if (!is_certain && !is_near) continue;
        const bool is_named = note && note->address == address && note->offset == 0 && !is_toolchain_symbol(note->name);
        data.emplace(address, hex(address) + (is_named ? " (" + note->name + ")" : ""));
    }
    return data;
}

/// Without -j, objdump -s shows every section that has contents, down to those that are never loaded.
bool has_all_contents(const Dump& dump) {
    const auto is_unloaded = [&](const DumpBytes& row) { return !dump.sections[row.section].allocated; };
    const auto is_loaded_data = [&](const DumpBytes& row) { return dump.sections[row.section].name == ".data"; };
    return std::ranges::any_of(dump.rows, is_unloaded) && std::ranges::any_of(dump.rows, is_loaded_data);
}

/// Sections that have no name, for the data that lies in none of `sections`, which is sorted and not empty.
std::vector<Section> guess_sections(const std::map<Address, std::string>& data, std::span<const Section> sections) {
    std::vector<Section> guessed;
    for (const auto& [address, name] : data) {
        const auto next = std::ranges::upper_bound(sections, address, {}, &Section::end);
        if (address > sections.back().end + 16 * near_bytes || (next != sections.end() && next->contains(address)))
            continue;
        const Address end = std::min(address + guessed_bytes, next == sections.end() ? ~Address{0} : next->begin);
        if (guessed.empty() || guessed.back().end < address)
            guessed.push_back({{address, end}, "?", SegmentKind::data});
        guessed.back().end = end;
    }
    return guessed;
}

std::vector<Section> sections_of(const Paste& paste, const std::map<Address, std::string>& data) {
    std::vector<Section> sections;
    for (std::size_t index = 0; const AddressRange& range : paste.dump.section_ranges()) {
        const DumpSection& section = paste.dump.sections[index++];
        if (range.size() != 0 && section.name != ".tbss")
            sections.push_back(describe_section(section.name, range, section.kind));
    }
    std::ranges::sort(sections, {}, &Section::begin);
    if (sections.empty()) return sections;

    const bool has_headers =
        std::ranges::any_of(paste.dump.sections, [](const DumpSection& each) { return each.header.has_value(); });
    if (!paste.unlinked && !has_headers && sections.back().kind != SegmentKind::bss && has_all_contents(paste.dump)) {
        sections.push_back({{sections.back().end, sections.back().end + guessed_bss_bytes}, ".bss", SegmentKind::bss});
    }
    std::ranges::move(guess_sections(data, sections), std::back_inserter(sections));
    return sections;
}

/// One command supplies all of a program's own data that is lacking, so that the user is sent back only once.
std::string options_for_data(const Dump& dump) {
    std::vector<bool> is_pasted(dump.sections.size());
    for (const DumpBytes& row : dump.rows) is_pasted[row.section] = true;
    std::string options;
    for (const std::string_view name : {".rodata", ".srodata", ".data.rel.ro", ".data", ".sdata", ".tdata"}) {
        const DumpSection* section = dump.section_named(name);
        if (section && !is_pasted[section - dump.sections.data()]) options += " -j " + section->name;
    }
    return options;
}

/// The objdump command that would show a section; or, for none, whatever lies between the pasted ones.
std::string command_for(const Paste& paste, const Section* section, const std::string& data_options) {
    const std::string relocations = paste.is_position_independent() ? " -R" : "";
    if (paste.unlinked) return paste.dump.command("-h -r -s -t --special-syms");
    if (!section || section->name == "?") return paste.dump.command("-h -s" + relocations);
    if (section->name.starts_with(".got") && paste.dynamic) {
        // At fixed addresses the linker fills in most of the table itself.
        return paste.dump.command(paste.is_position_independent() ? "-R" : "-R -s -j " + section->name);
    }
    const std::string own = " -j " + section->name;
    const std::string sections = data_options.contains(own) ? data_options : own;
    return paste.dump.command("-s" + sections + (sections.contains(" .data") ? relocations : ""));
}

/// Memory lets a program use what lies between a section and the edge of its page. That is only padding if -h says so.
void mark_surroundings_missing(const Paste& paste, Loader& loader) {
    for (const Section& section : loader.image().sections) {
        const DumpSection* pasted = paste.dump.section_named(section.name);
        if (section.kind == SegmentKind::library || (pasted && pasted->header)) continue;
        const AddressRange pages{section.begin - section.begin % page_size, align_up(section.end, page_size)};
        loader.mark_missing(pages, {"binary.missing_data",
                                    {hex(pages.begin) + ".." + hex(pages.end), command_for(paste, nullptr, "")}});
    }
}

void mark_contents_missing(const Paste& paste, const std::map<Address, std::string>& data, Loader& loader) {
    const std::string data_options = options_for_data(paste.dump);
    for (const Section& section : loader.image().sections) {
        if (section.kind == SegmentKind::bss) loader.supply(section);
        if (section.kind == SegmentKind::library || section.kind == SegmentKind::bss) continue;
        const std::string command = command_for(paste, &section, data_options);
        loader.mark_missing(section, {"binary.missing_data", {section.name, command}});
        for (auto place = data.lower_bound(section.begin); place != data.lower_bound(section.end); ++place) {
            loader.mark_missing({place->first, section.end}, {"binary.missing_data", {place->second, command}});
        }
    }
}

Result<void> write_pasted(const Dump& dump, const DumpBytes& pasted, Loader& loader) {
    if (loader.write(pasted.address, pasted.bytes)) return {};
    return refuse(dump.diagnose({"binary.outside_sections", {hex(pasted.address)}}, pasted.line));
}

} // namespace

Result<Loader> lay_out(const Paste& paste, Image& image) {
    const std::map<Address, std::string> data = named_data(paste);
    auto loader = Loader::map(image, sections_of(paste, data), paste.dump.files.front().name);
    if (!loader) return loader;
    mark_surroundings_missing(paste, *loader);
    mark_contents_missing(paste, data, *loader);

    Result<void> written;
    for (const DumpBytes& row : paste.dump.rows) {
        const bool is_loaded = paste.dump.sections[row.section].allocated && !row.bytes.empty();
        if (written && is_loaded) written = write_pasted(paste.dump, row, *loader);
    }
    for (const DumpInstruction& instruction : paste.dump.instructions) {
        if (written) written = write_pasted(paste.dump, instruction, *loader);
    }
    if (!written) return std::unexpected(std::move(written.error()));
    return loader;
}

void doubt_zeros(Loader& loader, const Section& section, unsigned word_size, const Message& advice) {
    const Address end = section.begin + section.bytes.size();
    for (Address word = align_up(section.begin, word_size); word + word_size <= end; word += word_size) {
        // Its last byte is enough to stop a load of the word, and leaves alone a string that ends in its first.
        if (loader.read_number(word, word_size) == 0)
            loader.mark_missing({word + word_size - 1, word + word_size}, advice);
    }
}

} // namespace stackglass::native::objdump
