#include "native/objdump/dump.hpp"

#include "native/loader/loader.hpp"
#include "native/objdump/lines.hpp"

#include <algorithm>
#include <utf8.h>
#include <utility>

namespace stackglass::native::objdump {
namespace {

using listing::trimmed;

/// What lies between `prefix` and `suffix`, if that is all of `text`.
std::optional<std::string_view> between(std::string_view text, std::string_view prefix, std::string_view suffix) {
    if (!text.starts_with(prefix) || !text.substr(prefix.size()).ends_with(suffix)) return std::nullopt;
    return trimmed(text.substr(prefix.size(), text.size() - prefix.size() - suffix.size()));
}

/// "a.out:     file format elf64-littleriscv"
std::optional<std::pair<std::string_view, std::string_view>> title_line(std::string_view text) {
    constexpr std::string_view marker = "file format ";
    const std::size_t at = text.find(marker);
    const auto name = at == std::string_view::npos ? std::nullopt : between(trimmed(text.substr(0, at)), "", ":");
    if (!name || name->find_first_of("\"#") != std::string_view::npos) return std::nullopt;
    return std::pair(*name, text.substr(at + marker.size()));
}

/// The names of sections and of the file are repeated in many messages.
std::string_view shortened(std::string_view name) {
    name = name.substr(0, 200);
    return name.substr(0, utf8::find_invalid(name));
}

std::string_view base_name(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

/// For when -h does not say.
bool is_allocated(std::string_view name) {
    constexpr std::array prefixes{".comment", ".debug",    ".stab",      ".symtab",
                                  ".strtab",  ".shstrtab", ".gnu_debug", ".llvm"};
    return !name.ends_with(".attributes") &&
           std::ranges::none_of(prefixes, [&](auto each) { return name.starts_with(each); });
}

void widen(AddressRange& range, AddressRange part) {
    range = range.size() == 0 ? part : AddressRange{std::min(range.begin, part.begin), std::max(range.end, part.end)};
}

class Parser {
public:
    Result<Dump> run(std::span<const listing::Listing> listings) && {
        for (const listing::Listing& listing : listings) {
            TextFile& file = dump_.files.emplace_back(listing.file);
            for (std::uint32_t index = 0; index < listing.lines.size(); ++index) {
                line_ = {static_cast<std::uint32_t>(dump_.files.size() - 1), index + 1};
                file.lines[index].kind = read_line(trimmed(listing.lines[index].code));
                if (!error_.empty()) return refuse(dump_.diagnose(error_, line_));
            }
        }
        drop_source_lines();
        return std::move(dump_);
    }

private:
    enum class Block : std::uint8_t { code, headers, contents, symbols, relocations };

    LineKind read_line(std::string_view text) {
        if (text.empty()) return LineKind::other;
        if (const auto kind = read_heading(text)) return *kind;
        if (read_relocation(text)) return LineKind::bookkeeping;
        if (block_ == Block::contents && read_row(text)) return LineKind::data;
        if (block_ == Block::headers && read_header(text)) return LineKind::bookkeeping;
        if (block_ == Block::symbols && read_symbol(text)) return LineKind::bookkeeping;
        if (read_label(text)) return LineKind::label;
        return read_instruction(text) ? LineKind::instruction : LineKind::other;
    }

    std::optional<LineKind> read_heading(std::string_view text) {
        if (const auto name = between(text, "Disassembly of section ", ":"))
            return open(Block::code, name, LineKind::data);
        if (const auto name = between(text, "Contents of section ", ":"))
            return open(Block::contents, name, LineKind::data);
        if (const auto name = between(text, "RELOCATION RECORDS FOR [", "]:")) {
            dump_.relocation_records_listed = true;
            return open(Block::relocations, name);
        }
        if (text.starts_with("DYNAMIC RELOCATION RECORDS")) {
            dump_.dynamic_relocations_listed = true;
            return open(Block::relocations);
        }
        if (text == "Sections:" || text.starts_with("Idx ")) return open(Block::headers);
        if (text == "SYMBOL TABLE:" || text == "DYNAMIC SYMBOL TABLE:") return open(Block::symbols);
        if (const auto name = between(text, "Dump of assembler code for function ", ":")) {
            function_ = *name;
            return LineKind::label;
        }
        if (text.starts_with("start address")) dump_.start = hex_number(text.substr(text.rfind(' ') + 1));
        if (const auto title = title_line(text)) return read_title(title->first, title->second);
        return block_ == Block::relocations && text.starts_with("OFFSET") ? std::optional(LineKind::bookkeeping)
                                                                          : std::nullopt;
    }

    LineKind open(Block block, std::optional<std::string_view> name = {}, LineKind kind = LineKind::bookkeeping) {
        block_ = block;
        section_ = name.transform([&](std::string_view each) { return section_index(each); });
        return kind;
    }

    std::size_t section_index(std::string_view name) {
        name = shortened(name);
        const auto [found, added] = indices_.emplace(name, dump_.sections.size());
        if (added) dump_.sections.push_back({std::string(name), kind_by_name(name), is_allocated(name)});
        if (dump_.sections.size() > Loader::max_sections) {
            error_ = {"binary.too_many_sections", {std::to_string(Loader::max_sections)}};
        }
        return found->second;
    }

    /// Code that has no heading of its own is taken to be in .text.
    std::size_t code_section() {
        if (block_ != Block::code || !section_) open(Block::code, ".text");
        return *section_;
    }

    LineKind read_title(std::string_view name, std::string_view format) {
        if (!dump_.binary.empty() && base_name(name) != base_name(dump_.binary)) {
            error_ = {"binary.two_files", {dump_.binary, std::string(name)}};
        }
        dump_.binary = name;
        dump_.format = format;
        dump_.pointer_size = format.starts_with("elf64") ? 8 : format.starts_with("elf32") ? 4 : 0;
        return open(Block::code);
    }

    bool read_header(std::string_view text) {
        const auto row = header_line(text);
        if (row) section_ = section_index(row->name);
        if (!section_) return hex_number(text).has_value();
        DumpSection& section = dump_.sections[*section_];
        if (row) section.header = row->header;
        if (row && text.ends_with(" TEXT")) section.kind = SegmentKind::text;
        if (row && text.ends_with(" BSS")) section.kind = SegmentKind::bss;
        // LLVM gives no flags, and ends the row of a section that is not loaded with its address.
        if (row && row->header->begin == 0 && text.ends_with("00000000")) section.allocated = false;
        if (!text.contains("CONTENTS") && !text.contains("ALLOC")) return row.has_value();
        read_flags(text, section);
        return true;
    }

    static void read_flags(std::string_view flags, DumpSection& section) {
        section.allocated = flags.contains("ALLOC");
        section.has_relocations = flags.contains("RELOC");
        section.kind = flags.contains("CODE")        ? SegmentKind::text
                       : !flags.contains("CONTENTS") ? SegmentKind::bss
                       : flags.contains("READONLY")  ? SegmentKind::rodata
                                                     : SegmentKind::data;
    }

    bool read_row(std::string_view text) {
        auto row = contents_line(text);
        if (!row) return false;
        dump_.rows.push_back({*section_, row->address, std::move(row->bytes), line_});
        return true;
    }

    bool read_symbol(std::string_view text) {
        auto entry = symbol_line(text);
        if (!entry) return false;
        if (!entry->section.starts_with('*')) entry->symbol.section = section_index(entry->section);
        if (!entry->symbol.name.empty() && (entry->symbol.section || entry->section == "*ABS*")) {
            dump_.symbols.push_back(std::move(entry->symbol));
        }
        return true;
    }

    bool read_relocation(std::string_view text) {
        auto relocation = relocation_line(text);
        if (!relocation) return false;
        relocation->section = block_ == Block::relocations ? section_ : code_section();
        if (relocation->section) dump_.sections[*relocation->section].relocations_listed = true;
        dump_.relocations.push_back(std::move(*relocation));
        return true;
    }

    bool read_label(std::string_view text) {
        const auto label = label_line(text);
        if (!label) return false;
        if (dump_.pointer_size == 0 && (label->digits == 8 || label->digits == 16))
            dump_.pointer_size = label->digits / 2;
        if (label->place.offset == 0) add_label(label->place.name, label->place.address);
        return true;
    }

    void add_label(std::string name, Address address) {
        dump_.symbols.push_back({{std::move(name), address, 0, Symbol::Kind::function}, code_section()});
    }

    bool read_instruction(std::string_view text) {
        auto instruction = instruction_line(text);
        if (!instruction) return false;
        instruction->section = code_section();
        instruction->line = line_;
        if (!function_.empty()) add_label(std::exchange(function_, {}), instruction->address);

        // -D disassembles data too.
        DumpSection& section = dump_.sections[instruction->section];
        const bool is_data =
            section.header ? section.kind != SegmentKind::text : !section.allocated || is_data_name(section.name);
        if (is_data) dump_.rows.push_back(*instruction);
        if (is_data) return false;
        section.kind = SegmentKind::text;
        dump_.instructions.push_back(std::move(*instruction));
        return true;
    }

    static bool is_data_name(const std::string& name) {
        const Section section = describe_section(name, {}, kind_by_name(name));
        return section.kind != SegmentKind::text &&
               (section.kind != SegmentKind::data || section.bookkeeping || name.contains("data"));
    }

    /// Under -S a line of source can look like an instruction without its bytes: "1: addi a0, a0, 1".
    void drop_source_lines() {
        const auto has_bytes = [](const DumpInstruction& each) { return !each.bytes.empty(); };
        if (std::ranges::none_of(dump_.instructions, has_bytes)) return;
        std::vector<DumpInstruction> kept;
        for (DumpInstruction& each : dump_.instructions) {
            const bool follows = !kept.empty() && each.address - kept.back().address - 1 < longest_instruction;
            if (has_bytes(each) || (follows && each.address >= kept.back().range().end)) {
                kept.push_back(std::move(each));
            } else {
                dump_.files[each.line.file].lines[each.line.line - 1].kind = LineKind::other;
            }
        }
        dump_.instructions = std::move(kept);
    }

    Dump dump_;
    std::map<std::string, std::size_t> indices_;
    Block block_ = Block::code;
    std::optional<std::size_t> section_;
    LinePosition line_;
    std::string function_; ///< Named by gdb, and waiting for its first address.
    Message error_;
};

} // namespace

const DumpSection* Dump::section_named(std::string_view name) const {
    const auto found = std::ranges::find(sections, name, &DumpSection::name);
    return found == sections.end() ? nullptr : &*found;
}

std::vector<AddressRange> Dump::section_ranges() const {
    std::vector<AddressRange> ranges(sections.size());
    for (const DumpBytes& row : rows) widen(ranges[row.section], row.range());
    for (const DumpInstruction& instruction : instructions) widen(ranges[instruction.section], instruction.range());
    for (const DumpSymbol& symbol : symbols) {
        // The value of a thread-local symbol is not an address.
        if (!symbol.section || symbol.size == 0 || sections[*symbol.section].name == ".tdata") continue;
        widen(ranges[*symbol.section], {symbol.address, symbol.address + symbol.size});
    }
    for (std::size_t index = 0; const DumpSection& section : sections) {
        ranges[index] = section.allocated ? section.header.value_or(ranges[index]) : AddressRange{};
        ++index;
    }
    return ranges;
}

std::vector<EncodedInstruction> Dump::code() const {
    std::vector<EncodedInstruction> encoded;
    encoded.reserve(instructions.size());
    for (const DumpInstruction& instruction : instructions) encoded.push_back({instruction.address, instruction.bytes});
    return encoded;
}

std::string Dump::command(std::string_view options) const {
    return "objdump " + std::string(options) + " " + std::string(binary.empty() ? "a.out" : shortened(binary));
}

Diagnostic Dump::diagnose(Message message, LinePosition line) const {
    return {std::move(message), files[line.file].name, line.line};
}

/// An assembler's local labels are numbers too, but they are small, and few lines have one.
bool is_dump(const listing::Listing& listing) {
    std::size_t filled = 0;
    std::size_t addressed = 0;
    std::optional<Address> previous;
    for (const listing::Line& line : listing.lines) {
        const std::string_view text = trimmed(line.code);
        if (label_line(text) || title_line(text) || between(text, "Disassembly of section ", ":") ||
            between(text, "Contents of section ", ":"))
            return true;
        filled += !text.empty();
        const auto instruction = instruction_line(text);
        if (!instruction) continue;
        const bool is_encoded = instruction->bytes.size() >= 2 && !instruction->text.empty();
        const bool follows =
            previous && (instruction->address - *previous == 2 || instruction->address - *previous == 4);
        if (is_encoded && follows) return true;
        addressed += is_encoded || follows || instruction->annotation || text.starts_with("0x");
        previous = instruction->address;
    }
    return addressed * 3 > filled;
}

Result<Dump> parse(std::span<const listing::Listing> listings) {
    return Parser().run(listings);
}

} // namespace stackglass::native::objdump
