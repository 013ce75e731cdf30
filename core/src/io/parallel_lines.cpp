#include "io/advice.hpp"
#include "io/record_finder.hpp"

#include <jsonplug/streams.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <span>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

// The caller's thread cuts the input into batches of whole lines and hands out their records in
// order. Every thread, also the caller's, reads batches in between. A short job needs none of that.
namespace jsonplug::detail {
namespace {

/// Enough work to make a lock's cost vanish, and little enough to stay in a core's cache.
constexpr std::size_t batch_bytes = 32768;
constexpr std::size_t most_lines_in_batch = 1024;
/// Records are used again, unless those of a batch have come to hold more than this.
constexpr std::size_t most_retained_bytes = std::size_t{1} << 20U;
constexpr std::size_t batches_per_thread = 3;
constexpr std::size_t most_threads = 256;
/// Threads and their records take a while to set up. That pays for an input that is known to be so
/// large, or for one that has taken so long already.
constexpr std::size_t bytes_worth_threads = std::size_t{2} << 20U;
constexpr std::chrono::milliseconds time_worth_threads{10};
constexpr std::size_t lines_between_looks = 64;

using Found = RecordFinder::Found;
using Clock = std::chrono::steady_clock;

/// A condition variable whose waiter stays awake for a moment. Waking a thread takes longer than
/// reading a batch, and the next one is seldom far.
class Signal {
public:
    /// After a change under the mutex.
    void notify_one() noexcept {
        changes_.fetch_add(1, std::memory_order_relaxed);
        sleepers_.notify_one();
    }
    void notify_all() noexcept {
        changes_.fetch_add(1, std::memory_order_relaxed);
        sleepers_.notify_all();
    }

    template <class Test> void wait(std::unique_lock<std::mutex>& lock, Test is_ready) {
        if (is_ready()) {
            return;
        }
        const unsigned seen = changes_.load(std::memory_order_relaxed);
        lock.unlock();
        for (const auto deadline = Clock::now() + std::chrono::microseconds(100);
             changes_.load(std::memory_order_relaxed) == seen && Clock::now() < deadline;) {
            std::this_thread::yield();
        }
        lock.lock();
        sleepers_.wait(lock, is_ready);
    }

private:
    std::atomic<unsigned> changes_ = 0;
    std::condition_variable sleepers_;
};

/// One or more lines in the text of a batch. With a size of 0 it stands for one of its errors.
struct Run {
    Position start;
    std::size_t size;
};

/// The places for the records of one batch.
struct alignas(64) RecordSet {
    struct Place {
        std::unique_ptr<LineRecord> record;
        std::size_t line = 0;
        /// A measure of the memory that the record keeps from earlier lines.
        std::size_t largest_size = 0;
    };

    std::vector<Place> places;
    /// The places that hold a result.
    std::size_t count = 0;
    std::size_t retained_bytes = 0;
    /// The thread in whose cache they were last.
    std::thread::id reader;
};

struct alignas(64) Batch {
    std::string text;
    std::vector<Run> runs;
    std::vector<Error> errors;
    RecordSet* records = nullptr;
    /// What reading threw. The results then end before the line that did.
    std::exception_ptr exception;
    bool is_read = false;
};

class ParallelLines {
public:
    /// It starts with what the finder has just found.
    ParallelLines(const LineJob& job, RecordFinder& finder, Found found, std::size_t threads)
        : finder_(&finder), found_(found), threads_to_start_(threads - 1), job_(&job),
          options_(job.options.read | job.json->read_options()), file_name_(finder.file_name()),
          threads_(threads), batch_lines_(std::clamp<std::size_t>(
                                 most_retained_bytes / job.record_size, 1, most_lines_in_batch)),
          batches_(threads_ * batches_per_thread), record_sets_(batches_.size()) {
        for (RecordSet& records : record_sets_) {
            idle_sets_.push_back(&records);
        }
    }
    ParallelLines(const ParallelLines&) = delete;
    ParallelLines& operator=(const ParallelLines&) = delete;

    ~ParallelLines() {
        {
            const std::lock_guard lock(mutex_);
            is_stopping_ = true;
        }
        has_work_.notify_all();
        for (std::thread& worker : workers_) {
            worker.join();
        }
    }

    void run() {
        while (found_ != Found::end) {
            if (!has_room(filled_ - visited_)) {
                visit_next_batch();
                continue;
            }
            try {
                fill(batch(filled_));
            } catch (...) {
                // The lines that came before the stream threw are results all the same.
                offer_batch();
                visit_the_rest();
                throw;
            }
            offer_batch();
            start_thread();
        }
        visit_the_rest();
    }

private:
    Batch& batch(std::size_t number) noexcept { return batches_[number % batches_.size()]; }

    /// Of long lines, each thread gets only one at a time.
    bool has_room(std::size_t in_use) const noexcept {
        return in_use < threads_ ||
               (in_use < batches_.size() && bytes_in_use_ < batches_.size() * batch_bytes);
    }

    void fill(Batch& batch) {
        const auto add = [&](std::string_view text, Position start) {
            batch.text += text;
            batch.runs.push_back({start, text.size()});
        };
        for (std::size_t lines = 0;
             found_ != Found::end && batch.text.size() < batch_bytes && lines < batch_lines_;
             found_ = finder_->next()) {
            if (found_ == Found::error) {
                batch.errors.push_back(finder_->error());
            }
            add(found_ == Found::record ? finder_->line() : "", finder_->position());
            ++lines;
            const std::size_t room = batch_bytes - std::min(batch.text.size(), batch_bytes);
            if (const auto run = finder_->take_lines(room, batch_lines_ - lines);
                !run.text.empty()) {
                add(run.text, run.start);
                lines += finder_->position().line - run.start.line;
            }
        }
    }

    void offer_batch() {
        bytes_in_use_ += batch(filled_).text.size();
        {
            const std::lock_guard lock(mutex_);
            ++filled_;
        }
        has_work_.notify_one();
    }

    /// One for each batch, so that no more are started than the input can keep busy.
    void start_thread() {
        if (found_ == Found::end || threads_to_start_ == 0) {
            return;
        }
        try {
            workers_.emplace_back([this] { work(); });
            --threads_to_start_;
        } catch (const std::system_error&) {
            // The system allows no more. Those that there are do all the work.
            threads_to_start_ = 0;
        }
    }

    void visit_next_batch() {
        wait_for(batch(visited_));
        visit(batch(visited_++));
    }

    void visit_the_rest() {
        while (visited_ < filled_) {
            visit_next_batch();
        }
    }

    void work() {
        for (std::unique_lock lock(mutex_);; read_next_batch(lock)) {
            has_work_.wait(lock, [this] { return is_stopping_ || claimed_ < filled_; });
            if (is_stopping_) {
                return;
            }
        }
    }

    void wait_for(const Batch& wanted) {
        for (std::unique_lock lock(mutex_); !wanted.is_read;) {
            if (claimed_ < filled_) {
                read_next_batch(lock);
            } else {
                has_result_.wait(lock, [&] { return wanted.is_read; });
            }
        }
    }

    void read_next_batch(std::unique_lock<std::mutex>& lock) {
        Batch& claimed = batch(claimed_++);
        claimed.records = take_records();
        lock.unlock();
        read(claimed);
        lock.lock();
        claimed.is_read = true;
        has_result_.notify_one();
    }

    /// Records that stay with one thread need not move between the caches of cores.
    RecordSet* take_records() noexcept {
        const std::thread::id self = std::this_thread::get_id();
        const auto own = std::find_if(idle_sets_.rbegin(), idle_sets_.rend(),
                                      [&](const RecordSet* set) { return set->reader == self; });
        const auto taken = own != idle_sets_.rend() ? std::prev(own.base()) : idle_sets_.begin();
        RecordSet* records = *taken;
        idle_sets_.erase(taken);
        records->reader = self;
        return records;
    }

    void read(Batch& batch) const noexcept {
        RecordSet& records = *batch.records;
        std::string_view text = batch.text;
        auto error = batch.errors.begin();
        try {
            for (const Run& run : batch.runs) {
                if (run.size == 0) {
                    next_place(records, run.start.line, 0).refuse(std::move(*error++));
                    ++records.count;
                }
                read_run(text.substr(0, run.size), run.start, records);
                text.remove_prefix(run.size);
            }
        } catch (...) {
            batch.exception = std::current_exception();
        }
    }

    void read_run(std::string_view text, Position start, RecordSet& records) const {
        while (!text.empty() && !is_stopping_.load(std::memory_order_relaxed)) {
            const std::size_t size = std::min(text.find('\n'), text.size());
            const std::string_view line = without_carriage_return(text.substr(0, size));
            if (!is_blank(line, options_)) {
                LineRecord& record = next_place(records, start.line, size);
                if (const Error* error = record.read(*job_->json, line, options_)) {
                    record.refuse(
                        in_whole_input(as_in_line(*error, line, options_), start, file_name_));
                }
                ++records.count;
            }
            text.remove_prefix(std::min(size + 1, text.size()));
            start = {start.offset + size + 1, start.line + 1, 1};
        }
    }

    LineRecord& next_place(RecordSet& records, std::size_t line, std::size_t size) const {
        if (records.count == records.places.size()) {
            records.places.push_back({job_->make_record()});
        }
        RecordSet::Place& place = records.places[records.count];
        place.line = line;
        if (size > place.largest_size) {
            records.retained_bytes += size - std::exchange(place.largest_size, size);
        }
        return *place.record;
    }

    void visit(Batch& batch) {
        RecordSet& records = *batch.records;
        for (const RecordSet::Place& place :
             std::span(records.places).first(std::exchange(records.count, 0))) {
            place.record->visit(place.line);
        }
        if (batch.exception) {
            std::rethrow_exception(batch.exception);
        }
        bytes_in_use_ -= batch.text.size();
        batch.text.clear();
        batch.runs.clear();
        batch.errors.clear();
        batch.is_read = false;
        if (batch.text.capacity() > most_retained_bytes) {
            batch.text.shrink_to_fit();
        }
        if (records.retained_bytes > most_retained_bytes) {
            records.places.clear();
            records.retained_bytes = 0;
        }
        const std::lock_guard lock(mutex_);
        idle_sets_.push_back(&records);
    }

    // The caller's alone.
    RecordFinder* finder_;
    /// What is in no batch yet.
    Found found_;
    std::size_t bytes_in_use_ = 0;
    std::size_t visited_ = 0;
    std::size_t threads_to_start_;
    std::vector<std::thread> workers_;

    // What all threads look at for each line, away from what the caller changes for each line.
    alignas(64) const LineJob* job_;
    ReadOptions options_;
    std::string file_name_;
    std::size_t threads_;
    std::size_t batch_lines_;
    std::vector<Batch> batches_;
    std::vector<RecordSet> record_sets_;
    std::atomic<bool> is_stopping_ = false;

    // Batches are numbered in the order of the input. These two count them, under the mutex.
    alignas(64) std::mutex mutex_;
    std::size_t filled_ = 0;
    std::size_t claimed_ = 0;
    std::vector<RecordSet*> idle_sets_;
    Signal has_work_;
    Signal has_result_;
};

/// Reads as `read_lines` does, with one record, until the end or until `goes_on()` is false.
template <class GoesOn>
Found read_in_turn(const LineJob& job, RecordFinder& finder, Found found, GoesOn goes_on) {
    const std::unique_ptr<LineRecord> record = job.make_record();
    for (; found != Found::end && goes_on(); found = finder.next()) {
        if (found == Found::error) {
            record->refuse(finder.error());
        } else if (const Error* error =
                       record->read(*job.json, finder.record(), job.options.read)) {
            record->refuse(finder.placed(*error));
        }
        record->visit(finder.position().line);
    }
    return found;
}

void read_all_lines(const LineJob& job, RecordFinder finder) {
    Found found = finder.next();
    if (finder.known_size() < bytes_worth_threads) {
        const Clock::time_point deadline = Clock::now() + time_worth_threads;
        // Looking at the clock takes as long as reading a short line.
        found = read_in_turn(job, finder, found, [&, lines = std::size_t{0}]() mutable {
            return ++lines % lines_between_looks != 0 || Clock::now() < deadline;
        });
    }
    if (found == Found::end) {
        return;
    }
    const std::size_t threads =
        job.options.threads != 0 ? job.options.threads : std::thread::hardware_concurrency();
    if (threads > 1) {
        ParallelLines(job, finder, found, std::min(threads, most_threads)).run();
    } else {
        read_in_turn(job, finder, found, [] { return true; });
    }
}

} // namespace

LineRecord::~LineRecord() = default;

void run_line_job(const LineJob& job, std::istream& input) {
    read_all_lines(job, {*job.json, &input, {}, Layout::lines, job.options.read});
}

void run_line_job(const LineJob& job, const std::filesystem::path& file) {
    read_all_lines(job, {*job.json, nullptr, file, Layout::lines, job.options.read});
}

} // namespace jsonplug::detail
