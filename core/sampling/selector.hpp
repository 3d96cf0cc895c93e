#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/sampling/kernels.hpp"

namespace tokendice {

// Answers questions about rank order without sorting everything. It holds only working space.
//
// Top-k, top-p and the draw all ask where a running weight passes a target. To answer, bracket the
// key with a few sums, copy the items inside the bracket to a pool, and repeat until few are left.
// Guesses only choose where to look: the answer rests on exact sums.
class Selector {
 public:
  // The first item in rank order at which the running weight passes `target`, or else the last.
  // `total` is the whole weight, and the answer's key lies `within`, if that is known.
  int find(const kernels::Column& column, double target, double total,
           std::optional<kernels::Extent> within = {});

  // The nth item in rank order, or else the last, of a column without weights.
  int nth(const kernels::Column& column, int n);

  // A key with the first n items at or above it and, in a long column, seldom many more.
  float floor_for(const kernels::Column& column, int n);

 private:
  int find_by_halving(const kernels::Column& column, double target, kernels::Extent within);
  std::optional<int> find_by_sample(const kernels::Column& column, double target, double total);
  int find_in_pool(kernels::Column pool, double target);
  kernels::Column halve(const kernels::Column& column, kernels::Extent within, double& target);
  kernels::Column take(const kernels::Column& column, float floor, float ceiling);

  std::vector<int> found_;
  // The pool: the items still in the running.
  kernels::Buffer keys_;
  kernels::Buffer weights_;
  std::vector<int> indices_;
  // A small stand-in for a long column.
  kernels::Buffer sample_keys_;
  kernels::Buffer sample_weights_;
};

}  // namespace tokendice
