#include "core/explain/contrast.hpp"

#include <algorithm>

#include "core/explain/choice.hpp"

namespace tokendice {
namespace {

double mass_of_survivors(const Candidates& before, const Candidates& after) {
  double mass = 0;
  for (int slot = 0; slot < after.slots(); ++slot) {
    if (after.is_live(slot)) mass += before.chance_of(after.id(slot));
  }
  return std::min(mass, 1.0);
}

}  // namespace

Contrast contrast(Candidates& before, Candidates& after, int rows) {
  const int survivors = after.count();
  const int casualties = before.count() - survivors;
  Contrast result{.mass = casualties == 0 ? 1 : mass_of_survivors(before, after)};
  Change stayed{.tokens = survivors, .kept = true, .before = result.mass, .after = 1};
  Change went{.tokens = casualties, .before = 1 - result.mass};

  const auto list = [&](TokenId id) {
    for (const Change& listed : result.changes) {
      if (listed.id == id) return;
    }
    const Change change{id, 1, after.slot_of(id).has_value(), before.chance_of(id),
                        after.chance_of(id)};
    Change& rest = change.kept ? stayed : went;
    rest.tokens -= 1;
    rest.before = std::max(0.0, rest.before - change.before);
    rest.after = std::max(0.0, rest.after - change.after);
    result.changes.push_back(change);
  };
  for (const int slot : before.ranked(rows)) list(before.id(slot));
  for (const int slot : after.ranked(std::min(rows, leaders_with_rows))) list(after.id(slot));

  for (const Change& rest : {stayed, went}) {
    if (rest.tokens > 0) result.changes.push_back(rest);
  }
  return result;
}

}  // namespace tokendice
