# cmake -DFILE=... -DNAME=... -DOUTPUT=... -P Embed.cmake writes a C source that defines NAME and NAME_size.
# The bytes are aligned as a pack needs to be used in place.
file(READ ${FILE} bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE ${OUTPUT} "#include <stddef.h>\n"
                     "_Alignas(16) const unsigned char ${NAME}[] = \"${bytes}\";\n"
                     "const size_t ${NAME}_size = sizeof ${NAME} - 1;\n")
