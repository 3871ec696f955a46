// Carries out macros, repetitions, conditions, includes and .eqv, and hands every other statement to the first pass.
#pragma once

#include "native/assembler/first_pass.hpp"
#include "native/assembler/macro.hpp"

#include <set>

namespace stackglass::native::assembler {

class Expander {
public:
    Expander(Assembly& assembly, FirstPass& pass) : assembly_(assembly), pass_(pass) {}

    /// Reads every file but those that another includes.
    void read_files();

private:
    using Statements = std::span<const Statement>;

    /// Statements between a directive and the one that closes it.
    struct Block {
        Statements body;
        const Statement* closer = nullptr;
    };

    void run(Statements statements, const Statement& cause);
    /// Returns how many statements it took.
    std::size_t run_first(Statements statements);
    void run_simple(const Statement& statement, const std::string& name);

    Block block_after(Statements statements, std::string_view family, bool stops_at_else = false);
    std::size_t choose_branch(Statements statements);
    bool holds(const Statement& condition);
    std::size_t define_macro(Statements statements);
    std::size_t repeat(Statements statements, std::string_view directive);
    bool call_macro(const Statement& call, const std::string& name);
    void define_replacement(const Statement& statement, bool only_registers);
    void include(const Statement& statement, bool expands);

    /// Runs a copy of `body` with the replacements made. `call`, if any, is where the copy counts as written.
    void run_copy(Statements body, const Replacements& replacements, bool words, const Statement* call);
    std::string with_replacements(std::string_view text) const;
    std::int64_t constant_of(const Statement& statement);
    // These count work against the limits, and return false once one is passed.
    bool count(const Statement& statement);
    bool charge(const Statement& statement, std::size_t bytes);

    std::set<std::size_t> sources_named_by(std::string_view directive) const;
    std::optional<std::size_t> source_named(std::string_view name) const;

    Assembly& assembly_;
    FirstPass& pass_;
    std::unordered_map<std::string, std::vector<std::shared_ptr<const Macro>>> macros_;
    Replacements replacements_;
    std::size_t calls_ = 0;
    std::uint64_t statement_count_ = 0;
    std::uint64_t byte_count_ = 0;
    unsigned depth_ = 0;
    bool leaving_macro_ = false;
    bool leaving_file_ = false;
};

} // namespace stackglass::native::assembler
