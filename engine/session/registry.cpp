#include "session/registry.hpp"

#include "core/limits.hpp"
#include "listing/recognition.hpp"
#include "native/elf/file.hpp"
#include "riscv/assembler/reader.hpp"
#include "riscv/binary/readers.hpp"

namespace stackglass {
namespace {

using listing::Notation;

/// The text files of a program, by what they are for.
struct Texts {
    std::vector<listing::Listing> listings;
    std::vector<listing::Listing> dumps;
    std::vector<TextFile> sources;
};

Result<void> check_size(const Setup& setup) {
    if (setup.files.size() > limits::files)
        return refuse({{"listing.too_many_files", {std::to_string(limits::files)}}});
    std::uint64_t bytes = 0;
    for (const InputFile& file : setup.files) {
        bytes += file.content.size();
        if (bytes > limits::input_bytes) {
            return refuse({{"listing.too_large", {std::to_string(limits::input_bytes / limits::mebibyte)}}, file.name});
        }
    }
    return {};
}

/// C beside a listing is the source that it was compiled from. By itself it is nothing that we run.
Result<Texts> read_texts(const Setup& setup) {
    Texts texts;
    for (const InputFile& file : setup.files) {
        Result<listing::Listing> text = listing::read_listing(file);
        if (!text) return std::unexpected(std::move(text.error()));
        const Notation notation = listing::recognise(*text);
        if (riscv::is_dump(*text, notation)) {
            texts.dumps.push_back(std::move(*text));
        } else if (notation == Notation::riscv || notation == Notation::directives) {
            texts.listings.push_back(std::move(*text));
        } else if (notation == Notation::c_source) {
            text->file.role = TextFile::Role::source;
            texts.sources.push_back(std::move(text->file));
        } else if (notation != Notation::empty || setup.files.size() == 1) {
            return refuse({listing::advice_for(notation), file.name});
        }
    }
    if (!texts.listings.empty() || !texts.dumps.empty()) return texts;
    if (texts.sources.empty()) return refuse({listing::advice_for(Notation::empty)});
    return refuse({listing::advice_for(Notation::c_source), texts.sources.front().name});
}

} // namespace

Result<std::shared_ptr<const Program>> read_program(const Setup& setup) {
    if (auto checked = check_size(setup); !checked) return std::unexpected(std::move(checked.error()));
    for (const InputFile& file : setup.files) {
        if (native::elf::is_elf(file.content)) return riscv::read_elf(file, setup);
    }
    Result<Texts> texts = read_texts(setup);
    if (!texts) return std::unexpected(std::move(texts.error()));
    if (texts->listings.empty()) return riscv::read_dump(texts->dumps, setup);
    if (!texts->dumps.empty()) return refuse({{"binary.dump_and_assembly"}, texts->dumps.front().file.name});
    return riscv::read_assembly(std::move(texts->listings), std::move(texts->sources), setup);
}

} // namespace stackglass
