// A calculator that speaks JSON-RPC 2.0 on standard input and output, one message a line:
//
//     --> {"jsonrpc": "2.0", "method": "subtract", "params": [42, 23], "id": 1}
//     <-- {"jsonrpc":"2.0","result":19.0,"id":1}
//
// Requests, results and errors are each a std::variant.
#include <jsonplug/jsonplug.hpp>

#include <cmath>
#include <iostream>
#include <numeric>

namespace calculator {

using jsonplug::For;
using namespace jsonplug::rule;

// Requests. The key "method" selects one.

struct Operands {
    double minuend;
    double subtrahend;
};

struct Subtract {
    /// By name or by position.
    std::variant<Operands, std::array<double, 2>> params;
};

struct Sum {
    std::vector<double> params;
};

constexpr auto jsonplug_rules(For<Sum> /*type*/) {
    return rules(field<&Sum::params>.defaulted().max_size(1000));
}

struct Fraction {
    std::uint64_t dividend;
    std::uint64_t divisor;
};

struct Divide {
    Fraction params;
};

struct ListMethods {};

using Request = std::variant<Subtract, Sum, Divide, ListMethods>;

constexpr auto jsonplug_rules(For<Request> /*type*/) {
    return rules(tag("method"), snake_case);
}

// Results. They have no tag: a client that reads one tells them apart by their shape.

struct Quotient {
    std::uint64_t quotient;
    std::uint64_t remainder;
};

using Result = std::variant<double, Quotient, std::vector<std::string>>;

// Errors. The integer under "code" selects one.

struct Place {
    std::string reason;
    std::string path;
};

struct ParseError {
    Place data;
    std::string message = "Parse error";
};

struct InvalidRequest {
    Place data;
    std::string message = "Invalid Request";
};

struct MethodNotFound {
    Place data;
    std::string message = "Method not found";
};

struct InvalidParams {
    Place data;
    std::string message = "Invalid params";
};

struct NoAnswer {
    std::string message;
};

using Fault = std::variant<ParseError, InvalidRequest, MethodNotFound, InvalidParams, NoAnswer>;

constexpr auto jsonplug_rules(For<Fault> /*type*/) {
    return rules(tag("code"), alternative<ParseError>(-32700), alternative<InvalidRequest>(-32600),
                 alternative<MethodNotFound>(-32601), alternative<InvalidParams>(-32602),
                 alternative<NoAnswer>(1));
}

// What stands around them.

using Id = std::variant<std::int64_t, double, std::string>;

struct Envelope {
    std::string method;
    /// Absent in a notification, which gets no response.
    jsonplug::Tristate<Id> id;
};

struct Success {
    Result result;
    std::optional<Id> id;
};

struct Failure {
    Fault error;
    std::optional<Id> id;
};

using Response = std::variant<Success, Failure>;

constexpr auto version = constant_key("jsonrpc", "2.0");

constexpr auto jsonplug_rules(For<Envelope> /*type*/) {
    return rules(version);
}

constexpr auto jsonplug_rules(For<Success> /*type*/) {
    return rules(version, write_nulls);
}

constexpr auto jsonplug_rules(For<Failure> /*type*/) {
    return rules(version, write_nulls);
}

// The methods.

Response success(Result result) {
    return Success{std::move(result), {}};
}

Response failure(Fault error) {
    return Failure{std::move(error), {}};
}

Response if_finite(double number) {
    return std::isfinite(number) ? success(number) : failure(NoAnswer{"The result is too large"});
}

Response run(const Subtract& request) {
    const auto difference = [](const auto& operands) {
        const auto& [minuend, subtrahend] = operands;
        return minuend - subtrahend;
    };
    return if_finite(std::visit(difference, request.params));
}

Response run(const Sum& request) {
    return if_finite(std::accumulate(request.params.begin(), request.params.end(), 0.0));
}

Response run(const Divide& request) {
    const auto [dividend, divisor] = request.params;
    return divisor == 0 ? failure(NoAnswer{"Division by zero"})
                        : success(Quotient{dividend / divisor, dividend % divisor});
}

Response run(ListMethods /*request*/) {
    return success(std::vector<std::string>{"subtract", "sum", "divide", "list_methods"});
}

// The protocol.

class Service {
public:
    /// The line to send back, if any.
    std::optional<std::string> answer(std::string_view line) const {
        const auto message = json_->try_deserialize<jsonplug::RawJson>(line);
        if (!message) {
            return json_->serialize(failure(ParseError{place_of(message.error())}));
        }
        // An empty batch counts as one request that is not valid.
        const auto batch = json_->try_deserialize<std::vector<jsonplug::RawJson>>(line);
        if (!batch || batch->empty()) {
            const auto response = respond(line);
            return response ? std::optional(json_->serialize(*response)) : std::nullopt;
        }
        std::vector<Response> responses;
        for (const jsonplug::RawJson& request : *batch) {
            if (auto response = respond(request.text)) {
                responses.push_back(std::move(*response));
            }
        }
        return responses.empty() ? std::nullopt : std::optional(json_->serialize(responses));
    }

private:
    static Place place_of(const jsonplug::Error& error) { return {error.reason, error.path}; }

    /// The envelope is read first, so that a request with bad parameters still has its id.
    std::optional<Response> respond(std::string_view text) const {
        const auto envelope = json_->try_deserialize<Envelope>(text);
        if (!envelope) {
            return failure(InvalidRequest{place_of(envelope.error())});
        }
        Response response = call(text);
        if (envelope->id.has_value()) {
            std::visit([&](auto& either) { either.id = *envelope->id; }, response);
        }
        return envelope->id.is_absent() ? std::nullopt : std::optional(std::move(response));
    }

    Response call(std::string_view text) const {
        const auto request = json_->try_deserialize<Request>(text);
        if (request) {
            return std::visit([](const auto& method) { return run(method); }, *request);
        }
        const Place place = place_of(request.error());
        return place.path == "/method" ? failure(MethodNotFound{place})
                                       : failure(InvalidParams{place});
    }

    std::shared_ptr<const jsonplug::JsonObjectSerializer> json_ = jsonplug::load();
};

} // namespace calculator

int main() try {
    const calculator::Service service;
    for (std::string line; std::getline(std::cin >> std::ws, line);) {
        if (const auto answer = service.answer(line)) {
            std::cout << *answer << '\n' << std::flush;
        }
    }
} catch (const jsonplug::Error& error) {
    std::cerr << error.message() << '\n';
    return 1;
}
