# Writes OUTPUT, a C++ file that holds the text of STRINGS/<language>/*.json.
set(text "#include \"core/catalogue.hpp\"\n\nnamespace stackglass {\n")
foreach(language en ko)
    file(GLOB files ${STRINGS}/${language}/*.json)
    string(APPEND text "constexpr std::string_view ${language}[] = {\n")
    foreach(file ${files})
        file(READ ${file} json)
        string(APPEND text "R\"json(${json})json\",\n")
    endforeach()
    string(APPEND text "};\n")
endforeach()
string(APPEND text "std::span<const std::string_view> catalogue_files(Language language) {\n"
                   "    if (language == Language::korean) return ko;\n    return en;\n}\n}\n")
file(WRITE ${OUTPUT} "${text}")
