#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/token.hpp"

namespace tokendice {

// Finds every place where a run of tokens occurs, for runs of any length.
//
// It is a suffix array: a list of the text's positions, ordered by the tokens that start there, so
// the places of one run are side by side. A common run also keeps the list of what follows it, so
// it is never read place by place. A rare one is simply read from the text when it is asked for.
// Looking up therefore refines the order, which no caller can see, but is not for several threads.
class Index {
 public:
  // The places of one run of tokens.
  struct Run {
    TokenId last = unknown_token;  // its final token
    int length = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t branch = 0;  // its entry in branches_, if it is common

    [[nodiscard]] int count() const { return static_cast<int>(end - begin); }
  };

  // `tokens` begins and ends with end_of_text. `counts` is by id, without the first of them.
  Index(std::vector<TokenId> tokens, std::vector<int> counts);

  // Does a few milliseconds' work towards having the followers of the commonest runs of up to
  // `context` tokens ready, and returns the share done. Look nothing up before it is 1.
  double advance(int context);

  [[nodiscard]] std::span<const TokenId> tokens() const { return tokens_; }
  [[nodiscard]] std::span<const int> counts() const { return counts_; }

  // The run of no tokens, which occurs everywhere.
  [[nodiscard]] Run everywhere() const;
  // A run that never occurs has a count of 0. None continues past the end of a passage.
  [[nodiscard]] Run extend(const Run& run, TokenId next) const;
  [[nodiscard]] Run find(std::span<const TokenId> tokens) const;
  // Appends `run` extended by each token that follows it, lowest id first.
  void followers(const Run& run, std::vector<Run>& extended) const;
  // Where it starts in tokens(), in no particular order. Valid until the next look-up.
  [[nodiscard]] std::span<const std::uint32_t> places(const Run& run) const {
    return std::span(order_).subspan(run.begin, run.count());
  }

 private:
  // One follower of a common run. Its places start where those of the branch before it end, so
  // each list is led by an entry that only gives that start, and has the list's size as its token.
  struct Branch {
    TokenId token;
    std::uint32_t end;
    std::uint32_t list = 0;  // the leading entry of its own followers, once they are known
  };

  [[nodiscard]] TokenId follower_at(std::uint32_t slot, const Run& run) const {
    return tokens_[order_[slot] + run.length];
  }
  [[nodiscard]] Run branch_run(const Run& parent, std::uint32_t branch) const;
  [[nodiscard]] std::uint32_t list_of(const Run& run) const;
  void sort_rare(const Run& run) const;
  void sort_common(const Run& run) const;

  std::vector<TokenId> tokens_;
  std::vector<int> counts_;
  mutable std::vector<std::uint32_t> order_;
  mutable std::vector<Branch> branches_;

  // Only for building.
  std::vector<std::uint32_t> next_slot_;  // by token
  std::vector<std::uint8_t> bytes_;  // the tokens if they fit, so that more of them stay in cache
  std::uint32_t placed_ = 0;
  std::vector<Run> unsorted_;
  mutable std::vector<std::uint64_t> keyed_;
};

}  // namespace tokendice
