#include "core/sampling/pipeline.hpp"

#include <algorithm>
#include <cmath>

#include "core/refuse.hpp"

namespace tokendice {
namespace {

void check_id(std::string_view field, TokenId id, std::size_t vocabulary) {
  if (id >= 0 && static_cast<std::size_t>(id) < vocabulary) return;
  refuse({field, " is ", to_text(id), ", but must be a token id from 0 to ",
          to_text(vocabulary - 1.0), "."});
}

}  // namespace

Pipeline::Pipeline(std::span<const StageSpec> stages) {
  if (stages.size() > max_stages) {
    refuse({"There are ", to_text(stages.size()), " stages, but the limit is 64."});
  }
  for (const StageSpec& spec : stages) {
    const Stage& stage = stages_.emplace_back(spec);
    if (stage.off) continue;
    if (drawing_stage_) {
      refuse({stages_[*drawing_stage_].type->type, " makes the draw, so it must come last, but ",
              spec.type, " follows it."});
    }
    if (stage.type->learn) drawing_stage_ = stages_.size() - 1;
    if (stage.type->window) {
      const double window = stage.type->window(stage.settings);
      memory_ = window < 0 ? unbounded : std::max(memory_, window);
    }
  }
}

int Pipeline::apply(Step& step, int from, int to, Observer* observer) const {
  for (int index = from; index < to; ++index) {
    const Stage& stage = stages_[index];
    step.notes = {};
    if (!stage.off) stage.type->apply(stage.settings, step);
    if (step.live.empty()) return index;
    if (observer) observer->after(stage, step.notes, step.live);
  }
  return to;
}

Outcome Pipeline::step(std::span<const float> logits, const Turn& turn, Observer* observer) {
  if (turn.r && (std::isnan(*turn.r) || *turn.r < 0 || *turn.r >= 1))
    refuse({"r is ", to_text(*turn.r), ", but must be a number from 0 to below 1."});
  live_.load(logits);
  if (turn.forced) check_id("The forced token", *turn.forced, logits.size());

  Step step{live_, workspace_, turn, turn.state};
  if (observer) observer->start(live_);
  if (const int reached = apply(step, 0, size(), observer); reached < size()) {
    refuse({stages_[reached].type->type, " (stage ", to_text(reached + 1),
            ") removed every token, so there is nothing left to pick."});
  }

  const double r = turn.r ? *turn.r : roll(turn.seed, turn.position);
  const std::optional<int> slot = turn.forced ? live_.slot_of(*turn.forced) : live_.draw(r);
  if (drawing_stage_) {
    const Stage& stage = stages_[*drawing_stage_];
    stage.type->learn(stage.settings, step, slot);
  }
  if (!slot) return {turn.forced.value_or(unknown_token), 0, r, step.state};
  return {live_.id(*slot), live_.chance(*slot), r, step.state};
}

void check_history(std::span<const TokenId> history, std::size_t vocabulary,
                   std::optional<TokenId> excused) {
  if (vocabulary == 0) return;  // the step has a better message for this
  for (const TokenId id : history) {
    if (id != excused) check_id("A token in history", id, vocabulary);
  }
}

}  // namespace tokendice
