// A file descriptor that closes itself.
#pragma once

#include <unistd.h>

namespace gemmlogic {

// Owns a file descriptor, or none if it is negative.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Reset(); }

  int get() const { return number_; }
  bool valid() const { return number_ >= 0; }
  void Reset(int number = -1) {
    if (valid()) ::close(number_);
    number_ = number;
  }

 private:
  int number_;
};

}  // namespace gemmlogic
