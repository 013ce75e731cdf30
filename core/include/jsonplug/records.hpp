#pragma once

#include <jsonplug/detail/latest_record.hpp>
#include <jsonplug/serializer.hpp>

#include <filesystem>
#include <iosfwd>
#include <iterator>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

// Sequences of records, which are never in memory all at once. Limits apply to each record.
namespace jsonplug {

/// How the records stand in the input. A constructor throws Error for one that its format lacks.
enum class Layout : std::uint8_t {
    /// JSON Lines: one document a line. Blank lines are passed over.
    lines,
    /// The elements of one top-level array.
    array,
    /// Documents that follow one another, as in a CBOR log or a BSON dump. Only this one is for
    /// other formats than JSON too. JSON is written as `lines`.
    documents,
};

/// Reads records one by one. The serializer and the stream must outlive it. UTF-16 with a byte
/// order mark is converted. Errors have their position in the whole input.
class JSONPLUG_API RecordReader {
public:
    /// Reads from a stream.
    RecordReader(const JsonObjectSerializer& json, std::istream& input, Layout layout,
                 ReadOptions options = {});
    /// Throws Error if the file cannot be opened.
    RecordReader(const JsonObjectSerializer& json, const std::filesystem::path& file, Layout layout,
                 ReadOptions options = {});
    /// The same two for the elements of the array at a JSON Pointer.
    RecordReader(const JsonObjectSerializer& json, std::istream& input, std::string_view pointer,
                 ReadOptions options = {});
    RecordReader(const JsonObjectSerializer& json, const std::filesystem::path& file,
                 std::string_view pointer, ReadOptions options = {});
    RecordReader(RecordReader&& other) noexcept;
    RecordReader& operator=(RecordReader&& other) noexcept;
    ~RecordReader();

    /// Nothing at the end. After a bad record it goes on with the next, unless the stream has
    /// failed or the record's end cannot be told.
    std::optional<Result<void>> next(Type type, void* object);

    /// Records may differ in type, as a header row does from the rest.
    template <class T> std::optional<Result<T>> next() {
        bool ended = false;
        Result<T> result = detail::try_read_new<T>(
            [&](Type type, void* object) { return next_or_end(type, object, ended); });
        return ended ? std::nullopt : std::optional<Result<T>>(std::move(result));
    }

    /// The text of the latest record, and where it starts. For `excerpt`, an error's offset in
    /// it is `error.offset - position().offset`.
    std::string_view text() const noexcept;
    Position position() const noexcept;

private:
    template <class T> friend class Records;

    Result<void> next_or_end(Type type, void* object, bool& ended);

    struct State;
    std::unique_ptr<State> state_;
};

/// An input range of Result<T>. Each step reuses the storage of the one before, unless T has
/// unmapped members.
template <class T> class Records {
public:
    /// It reads a record when it is dereferenced or compared with the end.
    class iterator {
    public:
        using value_type = Result<T>;
        using difference_type = std::ptrdiff_t;

        explicit iterator(Records* records = nullptr) noexcept : records_(records) {}

        Result<T>& operator*() const { return records_->fetch().current_.result(); }
        iterator& operator++() noexcept {
            records_->is_due_ = true;
            return *this;
        }
        void operator++(int) { ++*this; }
        bool operator==(std::default_sentinel_t /*end*/) const { return records_->fetch().ended_; }

    private:
        Records* records_;
    };

    /// Takes over a reader, which may already have given records of other types.
    explicit Records(RecordReader reader) : reader_(std::move(reader)) {}

    /// A record is read only when it is asked for, so a second loop goes on where the first
    /// stopped.
    iterator begin() noexcept {
        is_due_ = true;
        return iterator(this);
    }
    std::default_sentinel_t end() const noexcept { return {}; }

    /// For the text and the position of the latest record.
    const RecordReader& reader() const noexcept { return reader_; }

private:
    Records& fetch() {
        if (is_due_) {
            current_.read([this](Type type, void* object) {
                return reader_.next_or_end(type, object, ended_);
            });
            is_due_ = false;
        }
        return *this;
    }

    RecordReader reader_;
    detail::LatestRecord<T> current_;
    bool is_due_ = true;
    bool ended_ = false;
};

/// The records of JSON Lines, as a range of Result<T>. `source` is a stream or the path of a file.
template <class T, class Source>
Records<T> read_lines(const JsonObjectSerializer& json, Source&& source, ReadOptions options = {}) {
    return Records<T>(RecordReader(json, std::forward<Source>(source), Layout::lines, options));
}

/// The same for the elements of one top-level array.
template <class T, class Source>
Records<T> read_array(const JsonObjectSerializer& json, Source&& source, ReadOptions options = {}) {
    return Records<T>(RecordReader(json, std::forward<Source>(source), Layout::array, options));
}

/// The same for the array at a JSON Pointer. The rest is checked and skipped, and a fault there is
/// the last result.
template <class T, class Source>
Records<T> read_array_at(const JsonObjectSerializer& json, Source&& source,
                         std::string_view pointer, ReadOptions options = {}) {
    return Records<T>(RecordReader(json, std::forward<Source>(source), pointer, options));
}

/// The same for documents that follow one another, in any format that has such sequences.
template <class T, class Source>
Records<T> read_records(const JsonObjectSerializer& format, Source&& source,
                        ReadOptions options = {}) {
    return Records<T>(
        RecordReader(format, std::forward<Source>(source), Layout::documents, options));
}

/// Writes records one by one, in JSON each on its own line. Its functions throw Error; a record
/// that cannot be serialized leaves no trace, and the caller may go on.
class JSONPLUG_API RecordWriter {
public:
    /// The serializer and the stream must outlive it. Options that break lines are an error.
    RecordWriter(const JsonObjectSerializer& json, std::ostream& output,
                 Layout layout = Layout::documents, WriteOptions options = {});
    /// An existing file stays whole until `finish` replaces it.
    RecordWriter(const JsonObjectSerializer& json, const std::filesystem::path& file,
                 Layout layout = Layout::documents, WriteOptions options = {});
    RecordWriter(RecordWriter&& other) noexcept;
    RecordWriter& operator=(RecordWriter&& other) noexcept;
    /// Unless an exception is in flight, it finishes a stream or a new file. An existing file
    /// stays: the records go to NAME.unfinished, and `Config::on_warning` is told, as it is of a
    /// failure.
    ~RecordWriter();

    /// Adds one record.
    template <class T> void write(const T& record) {
        write(detail::writing_type<T>(), std::addressof(record));
    }
    /// The same with the type given at run time.
    void write(Type type, const void* record);
    /// Closes the array and flushes. Nothing may be written after it.
    void finish();
    /// Ends without finishing: a file gets none of the records, and a stream nothing more.
    void abandon() noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace jsonplug
