#include "native/objdump/paste.hpp"

#include "native/entry.hpp"
#include "native/objdump/recovery.hpp"

#include <algorithm>

namespace stackglass::native::objdump {
namespace {

/// Sorts the instructions and drops those that were pasted twice. Returns one that contradicts another, if any does.
const DumpInstruction* put_in_order(std::vector<DumpInstruction>& code) {
    std::ranges::stable_sort(code, {}, &DumpInstruction::address);
    const auto identity = [](const DumpInstruction& each) { return std::tie(each.address, each.bytes); };
    code.erase(std::ranges::unique(code, {}, identity).begin(), code.end());
    const auto clash =
        std::ranges::adjacent_find(code, [](const DumpInstruction& first, const DumpInstruction& second) {
            return second.address - first.address < first.bytes.size();
        });
    return clash == code.end() ? nullptr : &clash[1];
}

void add_symbol(Symbol symbol, Loader& loader) {
    const Section* section = loader.section_at(symbol.address);
    if (!section || section->bookkeeping || symbol.name.ends_with("@plt") || symbol.name.starts_with('$')) return;
    symbol.name = without_version(symbol.name);
    if (symbol.name.empty() || symbol.name.starts_with('.')) return;
    if (section->kind != SegmentKind::text) symbol.kind = Symbol::Kind::variable;
    if (section->kind != SegmentKind::text && is_toolchain_symbol(symbol.name)) return;
    loader.image().symbols.push_back(std::move(symbol));
}

/// Annotations name variables, and the function whose label was cut off. In an unlinked object they name the wrong
/// things.
void add_annotated_symbols(const Paste& paste, Loader& loader) {
    for (const DumpInstruction& instruction : paste.dump.instructions) {
        const std::optional<Annotation>& note = instruction.annotation;
        if (!note || paste.unlinked) continue;
        const Address address = note->address - note->offset;
        const Section* section = loader.section_at(address);
        const bool is_variable = section && section->kind != SegmentKind::text && !note->is_target && note->offset == 0;
        if (is_variable || (note->is_target && paste.has_instruction_at(address)))
            add_symbol({note->name, address, 0, Symbol::Kind::function}, loader);
    }
}

/// A variable with no stated size reaches to the next, padding and all. How it is accessed says more.
void size_by_accesses(const Paste& paste, Image& image) {
    const auto is_listed = [](const DumpSymbol& symbol) { return symbol.from_table; };
    if (paste.unlinked || std::ranges::any_of(paste.dump.symbols, is_listed)) return;
    for (const std::optional<Reference>& reference : paste.references) {
        if (!reference || reference->value_size == 0) continue;
        const auto symbol = std::ranges::lower_bound(image.symbols, reference->address, {}, &Symbol::address);
        if (symbol == image.symbols.end() || symbol->address != reference->address ||
            symbol->kind != Symbol::Kind::variable)
            continue;
        symbol->element_size = reference->value_size;
        symbol->element_kind = reference->is_floating ? ValueKind::floating : ValueKind::integer;
        const bool is_unbounded = symbol->size >= guessed_bytes;
        if (symbol->size <= image.pointer_size || is_unbounded) symbol->size = reference->value_size;
    }
}

void add_symbols(const Paste& paste, Loader& loader) {
    for (const bool from_table : {true, false}) {
        for (const DumpSymbol& symbol : paste.dump.symbols) {
            const Section* section = loader.section_at(symbol.address);
            const bool in_place = symbol.section && section &&
                                  (!from_table || section->name == paste.dump.sections[*symbol.section].name);
            if (in_place && symbol.from_table == from_table) add_symbol(symbol, loader);
        }
    }
    add_annotated_symbols(paste, loader);
    settle_symbols(loader);
    size_by_accesses(paste, loader.image());
}

/// Stops a run that leaves the paste other than by running off its end: into a gap, or to a function that is not there.
void trap_exits(const Paste& paste, Loader& loader) {
    const std::vector<DumpInstruction>& code = paste.dump.instructions;
    const auto trap = [&](Address address, const char* key, const std::string& place) {
        if (paste.has_instruction_at(address) || loader.is_import(address)) return;
        loader.image().traps.push_back({address, {key, {place, paste.dump.command("-d")}}});
    };
    for (std::size_t index = 0; index < code.size(); ++index) {
        const std::optional<Reference>& reference = paste.references[index];
        const std::optional<Annotation>& note = code[index].annotation;
        if (reference && reference->is_control()) {
            const bool is_named = note && note->address == reference->address && note->offset == 0;
            const bool is_unnamed_import = note && is_plt(note->name) && !loader.is_import(reference->address);
            if (is_unnamed_import) {
                loader.image().traps.push_back(
                    {code[index].address, {"binary.missing_import", {paste.dump.command("-d -R")}}});
            }
            trap(reference->address, "binary.missing_code",
                 hex(reference->address) + (is_named ? " (" + note->name + ")" : ""));
        }
        if (index + 1 < code.size()) trap(code[index].range().end, "binary.missing_code", hex(code[index].range().end));
    }
}

void list_code(const Paste& paste, Loader& loader, Program& program) {
    for (const DumpInstruction& instruction : paste.dump.instructions) {
        if (loader.is_import(instruction.address)) continue;
        const Section* section = loader.section_at(instruction.address);
        const auto bytes =
            std::span(section->bytes).subspan(instruction.address - section->begin, instruction.bytes.size());
        const bool differs =
            !std::ranges::equal(bytes, instruction.bytes) || paste.instruction_set.is_alias(instruction.text, bytes);
        program.code.push_back(
            {instruction.address, static_cast<std::uint32_t>(bytes.size()), differs, instruction.line});
        if (!instruction.error.empty()) loader.image().traps.push_back({instruction.address, instruction.error});
    }
    std::vector<Trap>& traps = loader.image().traps;
    std::ranges::stable_sort(traps, {}, &Trap::address);
    traps.erase(std::ranges::unique(traps, {}, &Trap::address).begin(), traps.end());
}

/// In a stripped program, main is the last address that the start-up code takes before it calls __libc_start_main.
std::optional<Reference> reference_to_main(const Paste& paste, Loader& loader) {
    if (!loader.imports(start_main)) return std::nullopt;
    std::optional<Reference> last;
    for (const std::optional<Reference>& reference : paste.references) {
        if (!reference) continue;
        if (reference->is_control() && reference->address == loader.function(start_main)) return last;
        last = reference->is_control() ? std::nullopt : reference;
    }
    return std::nullopt;
}

/// Where to start if there is no main. If its address is in a table that was not pasted, a run stops there and says so.
std::optional<Address> recover_start(const Paste& paste, Loader& loader) {
    if (const auto taken = loader.image().symbol_named("main") ? std::nullopt : reference_to_main(paste, loader)) {
        const auto main = taken->use == Reference::Use::pointer
                              ? taken->address
                              : loader.read_number(taken->address, loader.image().pointer_size);
        if (!main) return taken->origin;
        add_symbol({"main", *main, 0, Symbol::Kind::function}, loader);
        settle_symbols(loader);
    }
    if (paste.dump.start && !paste.unlinked) return paste.dump.start;
    for (const DumpInstruction& instruction : paste.dump.instructions) {
        if (paste.dump.sections[instruction.section].name == ".text") return instruction.address;
    }
    return std::nullopt;
}

/// With a C library, ours does the start-up. Without one, the program's own _start does.
EntryRule entry_rule(const Paste& paste, Loader& loader) {
    const std::optional<Address> start = recover_start(paste, loader);
    const Image& image = loader.image();
    const bool has_library = paste.dynamic || paste.unlinked || !image.imports.empty();
    return has_library ? EntryRule{.otherwise = start} : EntryRule{{"_start", "main"}, start};
}

/// To the next line's address; 0 where no line follows it in its section.
std::uint64_t distance_to_next(std::span<const DumpInstruction> code, std::size_t index) {
    const bool is_followed = index + 1 < code.size() && code[index + 1].section == code[index].section;
    const std::uint64_t distance = is_followed ? code[index + 1].address - code[index].address : 0;
    return distance <= longest_instruction ? distance : 0;
}

/// A line that nothing follows is as short as the shortest of the others, if it can be.
void assemble(DumpInstruction& instruction, std::uint64_t length, std::uint64_t shortest,
              const InstructionSet& instruction_set) {
    auto bytes = instruction_set.assemble(instruction.text, instruction.address, length != 0 ? length : shortest);
    if (!bytes && length == 0) bytes = instruction_set.assemble(instruction.text, instruction.address, 0);
    if (!bytes) instruction.error = bytes.error();
    instruction.bytes = bytes.value_or(std::vector<std::byte>(std::max<std::uint64_t>(length, 1)));
}

} // namespace

bool Paste::has_instruction_at(Address address) const {
    return std::ranges::binary_search(dump.instructions, address, {}, &DumpInstruction::address);
}

void complete_instructions(Dump& dump, const InstructionSet& instruction_set) {
    std::uint64_t shortest = longest_instruction;
    for (std::size_t index = 0; DumpInstruction& instruction : dump.instructions) {
        const std::uint64_t distance = distance_to_next(dump.instructions, index++);
        if (distance != 0) shortest = std::min(shortest, distance);
        if (instruction.bytes.empty()) {
            assemble(instruction, distance, shortest, instruction_set);
        } else if (instruction_set.length_at(instruction.bytes) != instruction.bytes.size()) {
            instruction.error = {"binary.wrong_length", {dump.command("-d")}};
        }
    }
}

Result<void> load_paste(Dump dump, const InstructionSet& instruction_set, Assumptions& assumptions, Program& program,
                        Image& image) {
    if (dump.instructions.empty()) return refuse({{"binary.no_code", {dump.command("-d")}}, dump.files.front().name});
    Paste paste{std::move(dump), instruction_set, assumptions};
    paste.dynamic = looks_dynamic(paste.dump);
    paste.references = instruction_set.references(paste.dump.code());
    paste.unlinked = looks_unlinked(paste);
    if (paste.unlinked) separate_sections(paste.dump);
    if (const DumpInstruction* clash = put_in_order(paste.dump.instructions)) {
        return refuse(paste.dump.diagnose({"binary.instructions_overlap", {hex(clash->address)}}, clash->line));
    }
    paste.references = instruction_set.references(paste.dump.code());

    image.pointer_size = instruction_set.pointer_size;
    auto loader = lay_out(paste, image);
    if (!loader) return std::unexpected(std::move(loader.error()));
    add_symbols(paste, *loader);
    if (paste.unlinked) link_object(paste, *loader);
    if (!paste.unlinked) recover_imports(paste, *loader, program.warnings);
    trap_exits(paste, *loader);
    list_code(paste, *loader, program);
    loader->finish();

    program.form = "objdump";
    const EntryRule rule = entry_rule(paste, *loader);
    program.files = std::move(paste.dump.files);
    return enter(image, program.code, assumptions, rule);
}

} // namespace stackglass::native::objdump
