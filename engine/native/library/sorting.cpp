// qsort and bsearch. They make the comparisons that glibc makes, in its order: its qsort is a top-down merge sort.
#include "native/library/function.hpp"
#include "native/library/suspension.hpp"

namespace stackglass::native {
namespace {

struct Run {
    std::uint64_t begin;
    std::uint64_t end;

    std::uint64_t size() const { return end - begin; }
    std::uint64_t middle() const { return begin + size() / 2; }
    Run left() const { return {begin, middle()}; }
    Run right() const { return {middle(), end}; }
    bool operator==(const Run&) const = default;
};

Run run_of(const Suspension& suspension) {
    return {suspension.begin, suspension.end};
}

Address element(const Suspension& suspension, std::uint64_t index) {
    return suspension.base + index * suspension.element_size;
}

Run first_merge_in(Run run) {
    while (run.size() > 2) run = run.left().size() >= 2 ? run.left() : run.right();
    return run;
}

/// The recursion's next merge, found from the top so that it needs no stack. `done` is not the whole.
Run merge_after(Run done, Run whole) {
    while (whole.left() != done && whole.right() != done) {
        whole = done.begin < whole.middle() ? whole.left() : whole.right();
    }
    return whole.left() == done ? first_merge_in(whole.right()) : whole;
}

void begin_merge(Suspension& sort, Run run) {
    sort.begin = sort.left = run.begin;
    sort.right = run.middle();
    sort.end = run.end;
}

void compare_next(Call& call, const Suspension& sort) {
    const Address left = element(sort, sort.left);
    const Address right = element(sort, sort.right);
    if (sort.kind == Suspension::Kind::sort) {
        call_back(call, sort, sort.function, {left, right});
    } else {
        call_back(call, sort, sort.function, {left, right, sort.operand});
    }
    if (!call.observed()) return;
    call.explain("library.sort_compares",
                 {name_of_function(call, sort.function), std::to_string(sort.left), std::to_string(sort.right)});
}

/// Rearranges the run as the comparisons have decided. What is left of the right half is in place already.
void finish_merge(Call& call, const Suspension& sort) {
    PagedVector<std::uint8_t>& choices = call.library().merge_choices;
    const std::uint64_t size = sort.element_size;
    const std::uint64_t left_bytes = run_of(sort).left().size() * size;
    if (sort.right != run_of(sort).middle()) {
        const std::string before = call.read(element(sort, sort.begin), (sort.right - sort.begin) * size);
        std::array<std::uint64_t, 2> next{0, left_bytes};
        std::string merged;
        for (std::size_t index = sort.first_choice; index < choices.size(); ++index) {
            merged.append(before, next[choices[index]], size);
            next[choices[index]] += size;
        }
        merged.append(before, next[0], left_bytes - next[0]);
        call.write(element(sort, sort.begin), merged, ValueKind::integer);
    }
    choices.resize(sort.first_choice);
}

void start_sort(Call& call, Suspension sort) {
    if (sort.count < 2 || sort.element_size == 0) return;
    // Checked once, so that no later step of the sort can fail.
    for (const Access access : {Access::write, Access::read}) {
        call.require(sort.base, Call::total_size(sort.count, sort.element_size), access);
    }
    begin_merge(sort, first_merge_in({0, sort.count}));
    compare_next(call, suspend(call, sort));
}

void qsort(Call& call, Pointer base, Size count, Size size, Pointer compare) {
    start_sort(
        call,
        {.kind = Suspension::Kind::sort, .function = compare, .base = base, .count = count, .element_size = size});
}

void qsort_r(Call& call, Pointer base, Size count, Size size, Pointer compare, Pointer argument) {
    start_sort(call, {.kind = Suspension::Kind::sort_with_argument,
                      .function = compare,
                      .operand = argument,
                      .base = base,
                      .count = count,
                      .element_size = size});
}

void probe(Call& call, const Suspension& search) {
    const std::uint64_t index = run_of(search).middle();
    call_back(call, search, search.function, {search.operand, element(search, index)});
    if (!call.observed()) return;
    call.explain("library.search_compares", {name_of_function(call, search.function), std::to_string(index)});
}

Pointer bsearch(Call& call, Pointer key, Pointer base, Size count, Size size, Pointer compare) {
    if (count == 0) return 0;
    probe(call, suspend(call, {.kind = Suspension::Kind::search,
                               .function = compare,
                               .operand = key,
                               .base = base,
                               .element_size = size,
                               .end = count}));
    return 0;
}

constexpr LibraryFunction functions[] = {
    provide<qsort>("qsort"),
    provide<qsort_r>("qsort_r"),
    provide<bsearch>("bsearch"),
};

} // namespace

std::span<const LibraryFunction> sorting_functions() {
    return functions;
}

void continue_sort(Call& call, Suspension& sort) {
    const bool from_right = call.convention().returned_int(call) > 0;
    call.library().merge_choices.push_back(from_right ? 1 : 0);
    ++(from_right ? sort.right : sort.left);
    const Run run = run_of(sort);
    if (sort.left < run.middle() && sort.right < run.end) return compare_next(call, sort);

    finish_merge(call, sort);
    if (run.size() == sort.count) {
        if (call.observed()) call.explain("library.sorted", {std::to_string(sort.count), hex(sort.base)});
        return end_suspension(call);
    }
    begin_merge(sort, merge_after(run, {0, sort.count}));
    compare_next(call, sort);
    if (!call.observed()) return;
    call.explain("library.sort_merged",
                 {name_of_function(call, sort.function), std::to_string(sort.left), std::to_string(sort.right),
                  std::to_string(run.begin), std::to_string(run.end - 1)});
}

void continue_search(Call& call, Suspension& search) {
    const int order = call.convention().returned_int(call);
    const std::uint64_t index = run_of(search).middle();
    if (order < 0) search.end = index;
    if (order > 0) search.begin = index + 1;
    if (order != 0 && search.begin < search.end) return probe(call, search);

    call.departure.result_type = Type::pointer;
    call.departure.result = order == 0 ? element(search, index) : 0;
    if (call.observed())
        call.explain(order == 0 ? "library.search_found" : "library.search_failed", {std::to_string(index)});
    end_suspension(call);
}

} // namespace stackglass::native
