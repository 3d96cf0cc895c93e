// Changing logits. None of this overflows, and only a ban removes a token.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/sampling/candidates.hpp"

namespace tokendice {

using kernels::block;
using kernels::gone;

namespace {

// Far beyond any effect on a chance, and far enough inside a double for one more multiplication.
constexpr double vast = 1e200;
// The largest score that an edit writes: half of what a float holds, so that gaps fit as well.
constexpr double widest = 1.7e38;

float to_score(double score) {
  return score == gone ? gone : static_cast<float>(std::clamp(score, -widest, widest));
}

}  // namespace

void Candidates::set_scale(double offset, double scale) {
  offset_ = std::clamp(offset, -vast, vast);
  scale_ = std::clamp(scale, 1 / vast, vast);
  weighed_ = false;
}

// Rewrites the scores so that the same logits have this scale and no offset.
void Candidates::rebase(double scale) {
  for (int slot = 0; slot < size_; ++slot) scores_[slot] = to_score(logit(slot) / scale);
  set_scale(0, scale);
  find_tops();
}

void Candidates::divide(double temperature) {
  set_scale(offset_ / temperature, scale_ / temperature);
}

// Returns whether every logit fits at the present scale.
bool Candidates::write(std::span<const Edit> edits) {
  const double per_scale = 1 / scale_;
  bool fits = true;
  for (const auto [slot, logit] : edits) {
    const double score = (logit - offset_) * per_scale;
    if (std::abs(score) <= widest) [[likely]] {
      scores_[slot] = static_cast<float>(score);
    } else {
      scores_[slot] = to_score(score);
      fits = fits && logit == gone;
    }
  }
  return fits;
}

void Candidates::edit(std::span<const Edit> edits) {
  if (edits.empty()) return;
  if (!write(edits)) {
    // Pick a scale that holds the new favourite. Whatever falls off the bottom has no chance
    // anyway.
    for (const Edit& edit : edits) scores_[edit.slot] = gone;
    find_tops();
    double highest = offset_ + top_ * scale_;
    for (const Edit& edit : edits) highest = std::max(highest, edit.logit);
    rebase(std::clamp(std::abs(highest) * 4 / widest, 1.0, vast));
    write(edits);
  }
  weighed_ = false;
  if (static_cast<int>(edits.size()) * block >= size_) {
    find_tops();
    return;
  }
  for (const Edit& edit : edits) {
    const int touched = edit.slot / block;
    tops_[touched] = kernels::highest(&scores_[touched * block], block);
  }
  set_top(kernels::highest(tops_.data(), kernels::blocks_in(size_)));
}

void Candidates::square_gaps(double factor) {
  kernels::square_gaps(scores_.data(), size_, gaps_in_bits());
  set_scale(offset_ + top_ * scale_, factor * std::numbers::ln2 * std::numbers::ln2);
  find_tops();
}

void Candidates::favour_near(double aim, double width, double peak, double sharpness) {
  former_total_ = total();
  keys_.swap(weights_);
  kernels::favour_near(scores_.data(), size_, keys_.data(), 1 / (former_total_ * width),
                       aim / width);
  set_scale(peak, sharpness);
  find_tops();
}

}  // namespace tokendice
