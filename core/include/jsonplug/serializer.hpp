#pragma once

#include <jsonplug/borrowed.hpp>
#include <jsonplug/codec/event_sink.hpp>
#include <jsonplug/detail/uses.hpp>
#include <jsonplug/input.hpp>
#include <jsonplug/options.hpp>
#include <jsonplug/result.hpp>
#include <jsonplug/stats.hpp>
#include <jsonplug/type.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jsonplug {

namespace detail {
class Engine;
}

/// The document that a writing hook is to write.
class EventSource {
public:
#pragma push_macro("emit")
#undef emit
    /// Sends the document's events. Call it once; false means that either side stopped.
    virtual bool emit(const EventSink& sink) noexcept = 0;
    /// The same, for a program in which Qt's macro hides that name.
    bool send(const EventSink& sink) noexcept { return emit(sink); }
#pragma pop_macro("emit")

protected:
    ~EventSource() = default;
};

/// Maps C++ objects to and from JSON. It is immutable: threads may share one, and a converter may
/// call it again. `load()` gives one that is backed by a plugin.
///
/// The plain functions throw Error, and the `try_` forms return it. Both let through what
/// allocators, constructors and converters throw, but for ConversionError and Error.
class JSONPLUG_API JsonObjectSerializer {
public:
    JsonObjectSerializer(const JsonObjectSerializer&) = delete;
    JsonObjectSerializer& operator=(const JsonObjectSerializer&) = delete;
    virtual ~JsonObjectSerializer();

    /// Reads one whole document as a new T.
    template <class T> T deserialize(const Input& input, ReadOptions options = {}) const {
        return detail::read_new<T>(
            [&](Type type, void* object) { deserialize_into(input, type, object, options); });
    }

    /// As `deserialize`, but returns the error.
    template <class T>
    Result<T> try_deserialize(const Input& input, ReadOptions options = {}) const {
        return detail::try_read_new<T>([&](Type type, void* object) {
            return try_deserialize_into(input, type, object, options);
        });
    }

    /// Gives every mapped member the value of a fresh read, reusing the target's capacity. After
    /// a failure the target is valid but unspecified. The input must not lie inside the target.
    template <class T>
    void deserialize_into(const Input& input, T& object, ReadOptions options = {}) const {
        try_deserialize_into(input, object, options).value();
    }

    /// As `deserialize_into`, but returns the error.
    template <class T>
    Result<void> try_deserialize_into(const Input& input, T& object,
                                      ReadOptions options = {}) const {
        static_assert(!std::is_const_v<T>, "jsonplug: cannot read into a const object");
        return try_deserialize_into(input, detail::reading_type<T>(), std::addressof(object),
                                    options);
    }

    /// As `deserialize`, for a T that may hold string views and spans of const bytes. They point
    /// into the input or the result, so a temporary string does not compile.
    template <class T, detail::Lasting Source>
    Borrowed<T> borrow(Source&& input, ReadOptions options = {}) const {
        if constexpr (std::is_same_v<detail::NewObject<T>, T> && std::is_move_constructible_v<T>) {
            Borrowed<T> borrowed;
            borrow_into(input, borrowed, options);
            return borrowed;
        } else {
            return try_borrow<T>(input, options).value();
        }
    }

    /// As `borrow`, but returns the error.
    template <class T, detail::Lasting Source>
    Result<Borrowed<T>> try_borrow(Source&& input, ReadOptions options = {}) const {
        detail::TextStore texts;
        auto value = detail::try_read_new<T, detail::Direction::read>([&](Type type, void* object) {
            return read_borrowing(input, true, type, object, texts, options);
        });
        return value ? Result(Borrowed<T>(std::move(texts), std::move(*value)))
                     : Result<Borrowed<T>>(value.error());
    }

    /// As `borrow`, reusing the target's memory. The input must not lie inside the target.
    template <class T, detail::Lasting Source>
    void borrow_into(Source&& input, Borrowed<T>& target, ReadOptions options = {}) const {
        try_borrow_into(input, target, options).value();
    }

    /// As `borrow_into`, but returns the error.
    template <class T, detail::Lasting Source>
    Result<void> try_borrow_into(Source&& input, Borrowed<T>& target,
                                 ReadOptions options = {}) const {
        return read_borrowing(input, true, detail::reading_type<T, detail::Direction::read>(),
                              std::addressof(target.value_), target.texts_, options);
    }

    /// Reads the value at a JSON Pointer as a new T. The rest is checked and skipped. If there is
    /// no such value, an optional stays empty, and any other T is an error.
    template <class T>
    T deserialize_at(const Input& input, std::string_view pointer, ReadOptions options = {}) const {
        return detail::read_new<T>([&](Type type, void* object) {
            read_at(input, pointer, type, object, options).value();
        });
    }

    /// As `deserialize_at`, but returns the error.
    template <class T>
    Result<T> try_deserialize_at(const Input& input, std::string_view pointer,
                                 ReadOptions options = {}) const {
        return detail::try_read_new<T>([&](Type type, void* object) {
            return read_at(input, pointer, type, object, options);
        });
    }

    /// Reads the start of a JSON document. What has not come keeps its initial value, and a string
    /// has its whole characters. Any other value that is cut is left out, and so is one whose type
    /// cannot be told yet. Checks, converters and lower bounds wait for the end of their value.
    template <class T> T deserialize_partial(const Input& start, ReadOptions options = {}) const {
        return try_deserialize_partial<T>(start, options).value();
    }

    /// As `deserialize_partial`, but returns the error.
    template <class T>
    Result<T> try_deserialize_partial(const Input& start, ReadOptions options = {}) const {
        static_assert(std::is_default_constructible_v<T>,
                      "jsonplug: deserialize_partial needs a default constructor, which gives "
                      "what has not come yet its value");
        std::optional<T> object;
        const Result<void> status = read_partial(
            start, detail::reading_type<T>(), &object,
            [](void* place) -> void* {
                return std::addressof(static_cast<std::optional<T>*>(place)->emplace());
            },
            options);
        return status ? Result<T>(std::move(*object)) : Result<T>(status.error());
    }

    /// Every mistake in a document, in its order; none if it can be read. The first is the one that
    /// `deserialize` gives. A syntax error, `too_deep` or the 100th error ends the list.
    template <class T>
    std::vector<Error> find_errors(const Input& input, ReadOptions options = {}) const {
        std::vector<Error> errors;
        (void)detail::try_read_new<T>([&](Type type, void* object) {
            errors = find_errors_into(input, type, object, options);
            return errors.empty() ? Result<void>() : Result<void>(errors.front());
        });
        return errors;
    }

    /// Applies a JSON Merge Patch (RFC 7396): absent keys keep their values, and null counts as a
    /// missing key does in a read. Bad data changes nothing. Only a syntax error has a position.
    template <class T>
    void merge_into(const Input& text, T& object, ReadOptions options = {}) const {
        try_merge_into(text, object, options).value();
    }

    /// As `merge_into`, but returns the error.
    template <class T>
    Result<void> try_merge_into(const Input& text, T& object, ReadOptions options = {}) const {
        static_assert(!std::is_const_v<T>, "jsonplug: cannot merge into a const object");
        // For their compile errors: a merge both writes and reads.
        detail::writing_type<T>();
        detail::reading_type<T>();
        return try_merge_into(text, type_of<T>(), std::addressof(object), options);
    }

    /// Writes an object as one document.
    template <class T> std::string serialize(const T& object, WriteOptions options = {}) const {
        return serialize(detail::writing_type<T>(), std::addressof(object), options);
    }

    /// As `serialize`, but returns the error.
    template <class T>
    Result<std::string> try_serialize(const T& object, WriteOptions options = {}) const {
        return try_serialize(detail::writing_type<T>(), std::addressof(object), options);
    }

    /// Replaces the content of `out`, reusing its capacity. After a failure it is empty. It must
    /// not be part of the object, and as a member of it is a `config` error.
    template <class T>
    void serialize(const T& object, std::string& out, WriteOptions options = {}) const {
        try_serialize(object, out, options).value();
    }

    /// The same, but returns the error.
    template <class T>
    Result<void> try_serialize(const T& object, std::string& out, WriteOptions options = {}) const {
        const Type type = detail::writing_type<T>();
        return options.is_plain() ? write_plainly(type, std::addressof(object), out)
                                  : try_serialize(type, std::addressof(object), out, options);
    }

    /// Writes in bounded memory, unless keys are sorted or the format is binary, and flushes. A
    /// stream that fails is an `io` error. After any failure the stream may hold part of the text.
    template <class T>
    void serialize(const T& object, std::ostream& stream, WriteOptions options = {}) const {
        try_serialize(object, stream, options).value();
    }

    /// The same, but returns the error.
    template <class T>
    Result<void> try_serialize(const T& object, std::ostream& stream,
                               WriteOptions options = {}) const {
        return try_serialize(detail::writing_type<T>(), std::addressof(object), stream, options);
    }

    /// Reads a file as a new T. It also takes UTF-16 with a byte order mark. Errors name the file.
    template <class T>
    T read_file(const std::filesystem::path& file, ReadOptions options = {}) const {
        return try_read_file<T>(file, options).value();
    }

    /// As `read_file`, but returns the error.
    template <class T>
    Result<T> try_read_file(const std::filesystem::path& file, ReadOptions options = {}) const {
        return detail::try_read_new<T>(
            [&](Type type, void* object) { return read_file_into(file, type, object, options); });
    }

    /// Replaces a file in one step, so a failure leaves the old one whole. JSON ends with a
    /// newline.
    template <class T>
    void write_file(const std::filesystem::path& file, const T& object,
                    WriteOptions options = {}) const {
        try_write_file(file, object, options).value();
    }

    /// As `write_file`, but returns the error.
    template <class T>
    Result<void> try_write_file(const std::filesystem::path& file, const T& object,
                                WriteOptions options = {}) const {
        return write_file_from(file, detail::writing_type<T>(), std::addressof(object), options);
    }

    // The same with the type given at run time. `object` must point to an object of that type.
    std::shared_ptr<void> deserialize(const Input& input, Type type,
                                      ReadOptions options = {}) const;
    Result<std::shared_ptr<void>> try_deserialize(const Input& input, Type type,
                                                  ReadOptions options = {}) const;
    void deserialize_into(const Input& input, Type type, void* object,
                          const ReadOptions& options = {}) const;
    Result<void> try_deserialize_into(const Input& input, Type type, void* object,
                                      const ReadOptions& options = {}) const;
    std::vector<Error> find_errors(const Input& input, Type type, ReadOptions options = {}) const;
    void merge_into(const Input& text, Type type, void* object, ReadOptions options = {}) const;
    Result<void> try_merge_into(const Input& text, Type type, void* object,
                                ReadOptions options = {}) const;
    std::string serialize(Type type, const void* object, WriteOptions options = {}) const;
    Result<std::string> try_serialize(Type type, const void* object,
                                      WriteOptions options = {}) const;
    void serialize(Type type, const void* object, std::string& out,
                   WriteOptions options = {}) const;
    Result<void> try_serialize(Type type, const void* object, std::string& out,
                               WriteOptions options = {}) const;
    void serialize(Type type, const void* object, std::ostream& stream,
                   WriteOptions options = {}) const;
    Result<void> try_serialize(Type type, const void* object, std::ostream& stream,
                               WriteOptions options = {}) const;

    /// The backend that reads, and the one that writes: `builtin` where core's writer does.
    const std::string& name() const noexcept;
    const std::string& writer_name() const noexcept;
    /// The limits and the options that hold for every call.
    const Limits& limits() const noexcept;
    const ReadOptions& read_options() const noexcept;
    /// The totals so far, over all threads.
    Stats stats() const noexcept;

protected:
    /// Throws Error for limits that are out of range. A subclass that overrides `write_text`
    /// names its writer.
    explicit JsonObjectSerializer(std::string name = "custom", const Limits& limits = {},
                                  const ReadOptions& options = {},
                                  std::string writer_name = "builtin");

    // A parsing hook sends the events of exactly one RFC 8259 document. It runs on any thread, and
    // may be entered again from an event. What it throws becomes `backend_failure`.

    /// The one hook that a subclass must have.
    virtual Outcome parse_stream(std::istream& input, EventSink& sink) const = 0;
    /// By default `parse_stream`, through a stream that neither copies nor allocates.
    virtual Outcome parse_chars(std::span<const char> input, EventSink& sink) const;
    /// By default `parse_chars`.
    virtual Outcome parse_bytes(std::span<const std::byte> input, EventSink& sink) const;
    /// Replaces the content of `out` with the document. By default core's writer.
    virtual Outcome write_text(EventSource& document, std::string& out) const;

private:
    friend class detail::Engine;
    friend PushReader;

    explicit JsonObjectSerializer(std::unique_ptr<detail::Engine> engine) noexcept;

    std::vector<Error> find_errors_into(const Input& input, Type type, void* object,
                                        ReadOptions options) const;
    Result<void> read_borrowing(const Input& input, bool input_lasts, Type type, void* object,
                                detail::TextStore& texts, const ReadOptions& options) const;
    Result<void> read_at(const Input& input, std::string_view pointer, Type type, void* object,
                         const ReadOptions& options) const;
    // `renew` makes a new object in `place`, each time that the read starts over.
    Result<void> read_partial(const Input& start, Type type, void* place, void* (*renew)(void*),
                              ReadOptions options) const;
    // Passing options and looking at them is a good part of the time for a short document.
    Result<void> write_plainly(Type type, const void* object, std::string& out) const;
    Result<void> read_file_into(const std::filesystem::path& file, Type type, void* object,
                                ReadOptions options) const;
    Result<void> write_file_from(const std::filesystem::path& file, Type type, const void* object,
                                 WriteOptions options) const;

    std::unique_ptr<detail::Engine> engine_;
};

} // namespace jsonplug
