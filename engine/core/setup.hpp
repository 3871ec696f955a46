// Everything that a user gives in order to get a Program: the files and the options.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace stackglass {

struct InputFile {
    std::string name;
    std::string content; ///< The bytes as given: text or binary.

    bool operator==(const InputFile&) const = default;
};

struct Setup {
    std::vector<InputFile> files;
    std::string machine;                       ///< "rv32", "rv64", ...; empty to recognise it.
    std::string entry;                         ///< A name or an address; empty to choose one.
    std::vector<std::string> set;              ///< PLACE=VALUE, applied in order before the first step.
    std::map<std::string, std::string> assume; ///< Overrides of listed assumptions, by key.

    bool operator==(const Setup&) const = default;
};

} // namespace stackglass
