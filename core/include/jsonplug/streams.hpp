#pragma once

#include <jsonplug/detail/latest_record.hpp>
#include <jsonplug/serializer.hpp>

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string_view>

// Input that arrives in pieces, and JSON Lines on several threads.
namespace jsonplug {

/// Reads documents that follow one another, from input that may be cut anywhere, as a socket's is.
/// The serializer must outlive it. Limits apply to each document, and errors have their position in
/// the whole input.
class JSONPLUG_API PushReader {
public:
    /// Throws Error for a format whose documents cannot follow one another.
    explicit PushReader(const JsonObjectSerializer& json, ReadOptions options = {});
    PushReader(PushReader&& other) noexcept;
    PushReader& operator=(PushReader&& other) noexcept;
    ~PushReader();

    /// Adds a copy of the chunk to the input. After `finish` it throws Error.
    void feed(std::string_view chunk);
    /// The same for a span or container of chars or bytes.
    template <class Chunk>
        requires(!std::convertible_to<const Chunk&, std::string_view> &&
                 std::convertible_to<const Chunk&, Input>)
    void feed(const Chunk& chunk) {
        feed(Input(chunk).text());
    }
    /// Says that no more will come. From then on, `next` gives a cut-off rest as an error.
    void finish() noexcept;

    /// The next document, or nothing while more input is needed. A bare number is whole only once
    /// a delimiter follows, or after `finish`. It goes on after a document that does not fit T.
    template <class T> std::optional<Result<T>> next() {
        if (!has_next()) {
            return std::nullopt;
        }
        return detail::try_read_new<T>(
            [this](Type type, void* object) { return *next(type, object); });
    }
    /// As `next`, but it reuses the target's capacity as `deserialize_into` does.
    template <class T> std::optional<Result<void>> next_into(T& object) {
        static_assert(!std::is_const_v<T>, "jsonplug: cannot read into a const object");
        return next(detail::reading_type<T>(), std::addressof(object));
    }
    /// The same for a T that holds views. They point into the handle, so they outlast a `feed`.
    template <class T> std::optional<Result<void>> next_into(Borrowed<T>& target) {
        return next_borrowing(detail::reading_type<T, detail::Direction::read>(),
                              std::addressof(target.value_), target.texts_);
    }
    /// The same with the type given at run time. `object` must point to an object of that type.
    std::optional<Result<void>> next(Type type, void* object);

    /// Whether it has given an error that it cannot go on from: the input is malformed, or a
    /// document is larger than `max_bytes`. From then on it gives nothing, and drops what it is
    /// fed.
    bool failed() const noexcept;

    /// The text of the document that `next` has just given, and where it starts. The view is valid
    /// until the next call of `feed` or `next`.
    std::string_view text() const noexcept;
    Position position() const noexcept;

private:
    bool has_next();
    std::optional<Result<void>> next_borrowing(Type type, void* object, detail::TextStore& texts);

    struct State;
    std::unique_ptr<State> state_;
};

/// The options of `for_each_line`.
struct ForEachLineOptions {
    /// The threads that read, the caller's among them. 0 means one for each core.
    std::size_t threads = 0;
    ReadOptions read{};
};

namespace detail {

/// The place for the record of one line, whatever its type.
class JSONPLUG_API LineRecord {
public:
    virtual ~LineRecord();

    /// On any thread. Returns the error that it now holds, or null.
    virtual const Error* read(const JsonObjectSerializer& json, std::string_view text,
                              ReadOptions options) = 0;
    virtual void refuse(Error error) = 0;
    /// On the caller's thread.
    virtual void visit(std::size_t line) = 0;
};

template <class T, class Visit> class LineRecordOf final : public LineRecord {
public:
    explicit LineRecordOf(Visit& visit) : visit_(&visit) {}

    const Error* read(const JsonObjectSerializer& json, std::string_view text,
                      ReadOptions options) override {
        latest_.read([&](Type type, void* object) {
            return json.try_deserialize_into(text, type, object, options);
        });
        return latest_.result() ? nullptr : &latest_.result().error();
    }

    void refuse(Error error) override { latest_.refuse(std::move(error)); }

    void visit([[maybe_unused]] std::size_t line) override {
        if constexpr (std::invocable<Visit&, Result<T>&>) {
            (*visit_)(latest_.result());
        } else {
            (*visit_)(latest_.result(), line);
        }
    }

private:
    Visit* visit_;
    LatestRecord<T> latest_;
};

struct LineJob {
    const JsonObjectSerializer* json;
    ForEachLineOptions options;
    std::size_t record_size;
    std::function<std::unique_ptr<LineRecord>()> make_record;
};

JSONPLUG_API void run_line_job(const LineJob& job, std::istream& input);
JSONPLUG_API void run_line_job(const LineJob& job, const std::filesystem::path& file);
inline void run_line_job(const LineJob& job, std::istream&& input) {
    run_line_job(job, input);
}

} // namespace detail

/// Reads JSON Lines from a stream or the path of a file, on several threads. It calls
/// `visit(Result<T>&)`, or `visit(Result<T>&, std::size_t line)`, with the results that
/// `read_lines` would give: in their order, and on the caller's thread. Constructors and converters
/// run on any of the threads. What they or `visit` throw stops the work and reaches the caller.
template <class T, class Source, class Visit>
void for_each_line(const JsonObjectSerializer& json, Source&& source,
                   const ForEachLineOptions& options, Visit&& visit) {
    using Record = detail::LineRecordOf<T, std::remove_reference_t<Visit>>;
    detail::run_line_job(
        {&json, options, sizeof(Record), [&] { return std::make_unique<Record>(visit); }},
        std::forward<Source>(source));
}

} // namespace jsonplug
