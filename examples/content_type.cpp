// Answers each request in the format of its content type. The program knows no format by name, so
// one that is installed later works without a rebuild.
//
//     content_type                       sends itself a request in every format
//     content_type TYPE <body >answer    answers one request, as a CGI program would
#include <jsonplug/jsonplug.hpp>

#include <chrono>
#include <iostream>
#include <iterator>

namespace shop {

struct Order {
    std::string title;
    std::uint16_t quantity;
};

struct Receipt {
    std::string title;
    std::int64_t cents;
    std::chrono::sys_seconds paid_at;
};

struct Problem {
    std::string reason;
    std::string path;
};

struct Response {
    int status;
    std::string content_type;
    std::string body;
};

class Service {
public:
    Response answer(const std::string& content_type, const std::string& body) const {
        std::shared_ptr<const jsonplug::JsonObjectSerializer> format;
        try {
            format = jsonplug::load_format(content_type, config_);
        } catch (const jsonplug::Error&) {
            return {415, "text/plain", "unsupported media type\n"};
        }
        const auto order = format->try_deserialize<Order>(body);
        if (!order) {
            const Problem problem{order.error().reason, order.error().path};
            return {400, content_type, format->serialize(problem)};
        }
        const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
        const Receipt receipt{order->title, std::int64_t{750} * order->quantity, now};
        return {200, content_type, format->serialize(receipt)};
    }

private:
    jsonplug::Config config_ = jsonplug::read_config();
};

void order_in_every_format(const Service& service) {
    for (const jsonplug::FormatInfo& info : jsonplug::list_formats(jsonplug::read_config())) {
        if (info.media_types.empty()) {
            continue;
        }
        const auto format = jsonplug::load_format(info.name);
        const Response response =
            service.answer(info.media_types.front(), format->serialize(Order{"Emma", 2}));
        std::cout << response.status << ' ' << response.content_type << ": " << response.body.size()
                  << " bytes, " << format->deserialize<Receipt>(response.body).cents << " cents\n";
    }
}

} // namespace shop

int main(int argc, char** argv) {
    try {
        const shop::Service service;
        if (argc < 2) {
            shop::order_in_every_format(service);
            return 0;
        }
        const shop::Response response =
            service.answer(argv[1], {std::istreambuf_iterator(std::cin), {}});
        std::cout << "Status: " << response.status << "\r\nContent-Type: " << response.content_type
                  << "\r\n\r\n"
                  << response.body;
    } catch (const jsonplug::Error& error) {
        std::cerr << error.message() << '\n';
        return 1;
    }
}
