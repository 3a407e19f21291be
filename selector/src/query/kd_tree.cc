#include "query/kd_tree.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "nanoflann.hpp"

namespace gemmlogic {

using Point = std::array<double, 2>;

// Its functions have the names that nanoflann asks for.
struct PointCloud {
  std::vector<Point> points;
  std::vector<Rows::Place> places;

  size_t kdtree_get_point_count() const { return points.size(); }
  double kdtree_get_pt(size_t index, size_t axis) const { return points[index][axis]; }
  template <typename Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

namespace {

// Upstream keeps coordinates in 32 bits, wrapping those that do not fit.
Point MakePoint(int64_t m, int64_t n) {
  return {static_cast<double>(static_cast<int32_t>(m)),
          static_cast<double>(static_cast<int32_t>(n))};
}

// nanoflann prunes by exact distances, and offers what is left. This ranks that as upstream does:
// eligible points only, by distances in single precision.
class RoundedUpResults {
 public:
  using DistanceType = double;

  RoundedUpResults(const PointCloud& cloud, Point query, Point least,
                   absl::Span<KdTree::Neighbour> out)
      : cloud_(cloud), query_(query), least_(least), out_(out) {}

  size_t size() const { return size_; }
  bool full() const { return size_ == out_.size(); }
  double worstDist() const { return bound_; }
  void sort() {}

  bool addPoint(double /*exact_distance*/, uint32_t cell) {
    const Point& point = cloud_.points[cell];
    if (point[0] < least_[0] || point[1] < least_[1]) return true;
    const auto along_m = static_cast<float>(point[0] - query_[0]);
    const auto along_n = static_cast<float>(point[1] - query_[1]);
    const KdTree::Neighbour found = {along_m * along_m + along_n * along_n, cloud_.places[cell]};
    if (full() && !Before(found, out_.back())) return true;
    size_t at = full() ? size_ - 1 : size_++;
    for (; at > 0 && Before(found, out_[at - 1]); --at) out_[at] = out_[at - 1];
    out_[at] = found;
    // nanoflann offers only what is strictly nearer. The margin lets in all that can round to a
    // tie.
    if (full()) bound_ = out_.back().distance * (1 + 0x1p-20) + 0.5;
    return true;
  }

 private:
  // Cells are numbered in the order of M, then N.
  static bool Before(KdTree::Neighbour first, KdTree::Neighbour second) {
    return first.distance != second.distance ? first.distance < second.distance
                                             : first.place.cell < second.place.cell;
  }

  const PointCloud& cloud_;
  Point query_;
  Point least_;
  absl::Span<KdTree::Neighbour> out_;
  size_t size_ = 0;
  double bound_ = std::numeric_limits<double>::max();
};

PointCloud CloudOf(const Rows& rows) {
  PointCloud cloud;
  for (Rows::Place at = {0, 0}; !rows.IsEnd(at); at = rows.After(at)) {
    cloud.points.push_back(MakePoint(rows.at(at).m, rows.at(at).n));
    cloud.places.push_back(at);
  }
  return cloud;
}

// Upstream gathers the largest N below the root of its own tree, which is the middle point.
Point Maxima(const PointCloud& cloud) {
  Point maxima = {0, 0};
  for (size_t i = 0; i < cloud.points.size(); ++i) {
    maxima[0] = std::max(maxima[0], cloud.points[i][0]);
    if (i != cloud.points.size() / 2) maxima[1] = std::max(maxima[1], cloud.points[i][1]);
  }
  return maxima;
}

}  // namespace

struct KdTree::State {
  static constexpr size_t kLeafSize = 8;

  explicit State(const Rows& rows)
      : cloud(CloudOf(rows)),
        maxima(Maxima(cloud)),
        index(2, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(kLeafSize)) {}

  PointCloud cloud;
  Point maxima;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, PointCloud>, PointCloud,
                                      2>
      index;
};

KdTree::KdTree(const Rows& rows) : state_(std::make_unique<State>(rows)) {}

KdTree::~KdTree() = default;

size_t KdTree::Nearest(int64_t m, int64_t n, Rule rule, absl::Span<Neighbour> out) const {
  if (out.empty()) return 0;
  constexpr double kAny = std::numeric_limits<double>::lowest();
  const Point query = MakePoint(m, n);
  Point least = {query[0], kAny};
  if (rule == Rule::kRoundUpBoth) {
    for (size_t axis = 0; axis < least.size(); ++axis) {
      least[axis] = query[axis] > state_->maxima[axis] ? kAny : query[axis];
    }
  }
  RoundedUpResults results(state_->cloud, query, least, out);
  state_->index.findNeighbors(results, query.data(), {});
  return results.size();
}

}  // namespace gemmlogic
