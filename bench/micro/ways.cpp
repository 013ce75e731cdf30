#include "micro/forms.hpp"
#include "report/text.hpp"
#include "workloads/built_in.hpp"
#include "workloads/generators.hpp"

#include <jsonplug/document.hpp>
#include <jsonplug/formats.hpp>

#include <sstream>

namespace jsonplug::bench {
namespace {

/// Times `step` on each record. That returns whether the result is right, which it need only find
/// out when asked to check.
template <class Step> Contender each_record(std::size_t count, const Step& step) {
    Contender contender;
    contender.open = [count, step = Step(step)]() -> Operation {
        return [count, step]() mutable {
            for (std::size_t i = 0; i < count; ++i) {
                keep(step(i, false));
            }
        };
    };
    contender.check = [step = Step(step)](std::size_t i) mutable {
        return step(i, true) ? "" : "another value";
    };
    return contender;
}

/// The same text, with a string in place of its last value.
std::string with_wrong_end(const JsonObjectSerializer& json, const std::string& text) {
    auto record = json.deserialize<Value>(text);
    Value& last = record[std::prev(record.object().end())->key];
    last = last.is_string() ? Value(1) : Value("x");
    return json.serialize(record);
}

/// A record of many strings, owned or borrowed.
template <class Text> struct Contact {
    std::int64_t id;
    Text name;
    Text email;
    Text street;
    Text city;
    Text company;
    Text homepage;
    Text created_at;
};

std::vector<std::string> contacts_of(const JsonObjectSerializer& json,
                                     const std::vector<Record>& records) {
    std::vector<std::string> texts;
    texts.reserve(records.size());
    for (const Record& record : records) {
        texts.push_back(json.serialize(
            Contact<std::string>{record.id, record.name, record.email, record.address.street,
                                 record.address.city, record.name + " and partners",
                                 "https://example.org/" + record.name, record.created_at}));
    }
    return texts;
}

struct Postcode {
    std::int32_t postcode;
};
struct OnlyPostcode {
    Postcode address;
};

struct Forms {
    explicit Forms(const Config& config, std::size_t count)
        : json(load(config)), records(make_records(count)),
          texts(record_documents(count).documents) {
        for (const std::string& text : texts) {
            values.push_back(json->deserialize<Value>(text));
            documents.push_back(json->deserialize<Document>(text));
            wrong_texts.push_back(with_wrong_end(*json, text));
        }
    }

    std::shared_ptr<const JsonObjectSerializer> json;
    std::vector<Record> records;
    std::vector<std::string> texts;
    std::vector<std::string> wrong_texts;
    std::vector<Value> values;
    std::vector<Document> documents;
};

} // namespace

void time_ways(const Config& config, Report& report) {
    const std::vector<std::string> backends = planning_backends(config, report);
    if (std::ranges::count(backends, "native") == 0) {
        return;
    }
    const std::size_t count = report.quick ? 250 : 1000;
    const Forms all(with_backend(config, "native"), count);
    const JsonObjectSerializer& json = *all.json;
    const auto compare = [&](const char* plain, const std::vector<std::string>& texts,
                             const auto& plain_step, const auto& add_others) {
        FormContest contest({"ways", plain, count, joined(texts, "").size(), {}},
                            std::string("Other ways: speed over ") + plain);
        const auto add = [&](const std::string& name, const auto& step) {
            contest.add("native", name, each_record(count, step));
        };
        add(plain, plain_step);
        add_others(add);
        std::move(contest).run(report);
    };

    compare(
        "writing to a string", all.texts,
        [&, out = std::string()](std::size_t i, bool checks) mutable {
            json.serialize(all.records[i], out);
            return !checks || out == all.texts[i];
        },
        [&](auto add) {
            add("writing to a stream",
                [&, out = std::make_shared<std::ostringstream>()](std::size_t i, bool checks) {
                    // The stream's memory is used again, as the string's is.
                    if (i == 0) {
                        out->seekp(0);
                    }
                    json.serialize(all.records[i], *out);
                    return !checks || out->view()
                                          .substr(0, static_cast<std::size_t>(out->tellp()))
                                          .ends_with(all.texts[i]);
                });
            add("sort_keys", [&, out = std::string()](std::size_t i, bool checks) mutable {
                json.serialize(all.records[i], out, {.sort_keys = true});
                return !checks || out == json.serialize(all.values[i], {.sort_keys = true});
            });
        });

    const auto writing = [&](auto write) {
        return [&, write](std::size_t i, bool checks) {
            const std::string text = write(all.values[i]);
            return !checks || text == all.texts[i];
        };
    };
    compare("serialize of a Value", all.texts,
            writing([&](const Value& value) { return json.serialize(value); }), [&](auto add) {
                add("Value::dump", writing([](const Value& value) { return value.dump(); }));
            });

    const auto reading = [&](auto read) {
        return [&, read](std::size_t i, bool checks) {
            const Record record = read(i);
            return !checks || record == all.records[i];
        };
    };
    compare("reading the text", all.texts,
            reading([&](std::size_t i) { return json.deserialize<Record>(all.texts[i]); }),
            [&](auto add) {
                add("Value::as",
                    reading([&](std::size_t i) { return all.values[i].as<Record>(); }));
                add("View::as",
                    reading([&](std::size_t i) { return all.documents[i].root().as<Record>(); }));
                add("allow_comments, with none", reading([&](std::size_t i) {
                        return json.deserialize<Record>(all.texts[i], {.allow_comments = true});
                    }));
                add("a wrong last value", [&](std::size_t i, bool /*checks*/) {
                    return !json.try_deserialize<Record>(all.wrong_texts[i]);
                });
            });

    const std::vector<std::string> contacts = contacts_of(json, all.records);
    compare(
        "reading records of strings", contacts,
        [&](std::size_t i, bool checks) {
            const auto contact = json.deserialize<Contact<std::string>>(contacts[i]);
            return !checks || contact.email == all.records[i].email;
        },
        [&](auto add) {
            add("borrow", [&](std::size_t i, bool checks) {
                const auto contact = json.borrow<Contact<std::string_view>>(contacts[i]);
                return !checks || contact->email == all.records[i].email;
            });
        });

    compare(
        "a struct that skips all but one value", all.texts,
        [&](std::size_t i, bool /*checks*/) {
            return json.deserialize<OnlyPostcode>(all.texts[i]).address.postcode ==
                   all.records[i].address.postcode;
        },
        [&](auto add) {
            add("deserialize_at", [&](std::size_t i, bool /*checks*/) {
                return json.deserialize_at<std::int32_t>(all.texts[i], "/address/postcode") ==
                       all.records[i].address.postcode;
            });
        });

    const auto round_trip = [&](const std::shared_ptr<const JsonObjectSerializer>& format) {
        return [&, format, bytes = std::string(), back = Document()](std::size_t i,
                                                                     bool checks) mutable {
            format->serialize(all.documents[i], bytes);
            format->deserialize_into(bytes, back);
            return !checks || back.root() == all.documents[i].root();
        };
    };
    compare("a Document's round trip in JSON", all.texts, round_trip(all.json), [&](auto add) {
        for (const FormatInfo& format : list_formats(config)) {
            if (format.name != "json" && format.problem.empty()) {
                add(format.name, round_trip(load_format(format.name, config)));
            }
        }
    });
}

} // namespace jsonplug::bench
