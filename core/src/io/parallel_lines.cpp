#include "io/record_finder.hpp"

#include <jsonplug/streams.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

// The caller's thread cuts the input into batches of lines and hands out their records in order.
// Every thread, also the caller's, reads batches in between.
namespace jsonplug::detail {
namespace {

/// Enough work to make a lock's cost vanish, and little enough to stay in a core's cache.
constexpr std::size_t batch_bytes = 65536;
constexpr std::size_t most_lines_in_batch = 1024;
/// A batch is used again, unless it has come to hold more than this.
constexpr std::size_t most_retained_bytes = 16 * batch_bytes;
constexpr std::size_t batches_per_thread = 4;
constexpr std::size_t most_threads = 256;

struct Line {
    std::unique_ptr<LineRecord> record;
    /// Its text in the batch. It is empty where the record holds an error already.
    std::size_t offset = 0;
    std::size_t size = 0;
    Position position{};
    /// A measure of the memory that the record keeps from earlier lines.
    std::size_t largest_size = 0;
};

struct alignas(64) Batch {
    std::string text;
    /// Only the first `count` are in use.
    std::vector<Line> lines;
    std::size_t count = 0;
    std::size_t retained_bytes = 0;
    /// What reading the line after the first `count` threw.
    std::exception_ptr exception;
    bool is_read = false;
};

class ParallelLines {
public:
    ParallelLines(const LineJob& job, std::istream* input, const std::filesystem::path& file)
        : finder_(*job.json, input, file, Layout::lines, job.options.read), job_(&job),
          file_name_(file.string()),
          threads_(std::clamp<std::size_t>(
              job.options.threads != 0 ? job.options.threads : std::thread::hardware_concurrency(),
              1, most_threads)),
          batch_lines_(std::clamp<std::size_t>(most_retained_bytes / job.record_size, 1,
                                               most_lines_in_batch)),
          batches_(threads_ * batches_per_thread) {}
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
        for (std::size_t visited = 0;; ++visited) {
            while (!at_end_ && has_room(filled_ - visited)) {
                fill(batch(filled_));
                offer_batch();
            }
            if (visited == filled_) {
                return;
            }
            wait_for(batch(visited));
            visit(batch(visited));
        }
    }

private:
    Batch& batch(std::size_t number) noexcept { return batches_[number % batches_.size()]; }

    /// Of long lines, each thread gets only one at a time.
    bool has_room(std::size_t in_use) const noexcept {
        return in_use < threads_ ||
               (in_use < batches_.size() && bytes_in_use_ < batches_.size() * batch_bytes);
    }

    void fill(Batch& batch) {
        while (batch.text.size() < batch_bytes && batch.count < batch_lines_) {
            const RecordFinder::Found found = finder_.next();
            if (found == RecordFinder::Found::end) {
                at_end_ = true;
                break;
            }
            if (batch.count == batch.lines.size()) {
                batch.lines.push_back({job_->make_record()});
            }
            Line& line = batch.lines[batch.count++];
            line.position = finder_.position();
            line.offset = batch.text.size();
            if (found == RecordFinder::Found::record) {
                batch.text += finder_.record();
            } else {
                line.record->refuse(finder_.error());
            }
            line.size = batch.text.size() - line.offset;
            if (line.size > line.largest_size) {
                batch.retained_bytes += line.size - std::exchange(line.largest_size, line.size);
            }
        }
        bytes_in_use_ += batch.text.size();
    }

    void offer_batch() {
        {
            const std::lock_guard lock(mutex_);
            ++filled_;
        }
        has_work_.notify_one();
        // A short input starts no more threads than it can keep busy.
        if (!at_end_ && workers_.size() + 1 < threads_) {
            workers_.emplace_back([this] { work(); });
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
                has_result_.wait(lock);
            }
        }
    }

    void read_next_batch(std::unique_lock<std::mutex>& lock) {
        Batch& claimed = batch(claimed_++);
        lock.unlock();
        read(claimed);
        lock.lock();
        claimed.is_read = true;
        has_result_.notify_one();
    }

    void read(Batch& batch) const noexcept {
        std::size_t index = 0;
        try {
            for (; index < batch.count && !is_stopping_.load(std::memory_order_relaxed); ++index) {
                const Line& line = batch.lines[index];
                if (line.size == 0) {
                    continue;
                }
                const std::string_view text(batch.text.data() + line.offset, line.size);
                if (const Error* error = line.record->read(*job_->json, text, job_->options.read)) {
                    line.record->refuse(in_whole_input(*error, line.position, file_name_));
                }
            }
        } catch (...) {
            batch.exception = std::current_exception();
            batch.count = index;
        }
    }

    void visit(Batch& batch) {
        for (std::size_t index = 0; index < batch.count; ++index) {
            batch.lines[index].record->visit(batch.lines[index].position.line);
        }
        if (batch.exception) {
            std::rethrow_exception(batch.exception);
        }
        bytes_in_use_ -= batch.text.size();
        batch.text.clear();
        batch.count = 0;
        batch.is_read = false;
        if (batch.retained_bytes > most_retained_bytes) {
            batch.text.shrink_to_fit();
            batch.lines.clear();
            batch.retained_bytes = 0;
        }
    }

    // The caller's alone.
    RecordFinder finder_;
    std::size_t bytes_in_use_ = 0;
    bool at_end_ = false;
    std::vector<std::thread> workers_;

    // What all threads look at for each line, away from what the caller changes for each line.
    alignas(64) const LineJob* job_;
    std::string file_name_;
    std::size_t threads_;
    std::size_t batch_lines_;
    std::vector<Batch> batches_;
    std::atomic<bool> is_stopping_ = false;

    // Batches are numbered in the order of the input. These two count them, under the mutex.
    alignas(64) std::mutex mutex_;
    std::size_t filled_ = 0;
    std::size_t claimed_ = 0;
    std::condition_variable has_work_;
    std::condition_variable has_result_;
};

} // namespace

LineRecord::~LineRecord() = default;

void run_line_job(const LineJob& job, std::istream& input) {
    ParallelLines(job, &input, {}).run();
}

void run_line_job(const LineJob& job, const std::filesystem::path& file) {
    ParallelLines(job, nullptr, file).run();
}

} // namespace jsonplug::detail
