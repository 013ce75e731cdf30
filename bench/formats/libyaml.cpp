#include "formats/libraries.hpp"

#include <yaml.h>

#include <stdexcept>

namespace jsonplug::bench {

void scan_with_libyaml(std::string_view document) {
    yaml_parser_t parser;
    if (yaml_parser_initialize(&parser) == 0) {
        throw std::bad_alloc();
    }
    yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(document.data()),
                                 document.size());
    bool has_ended = false;
    for (yaml_event_t event; !has_ended && yaml_parser_parse(&parser, &event) != 0;) {
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    if (!has_ended) {
        throw std::runtime_error("libyaml refuses a document");
    }
}

} // namespace jsonplug::bench
