#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace holm {

/// An array on a cache-line boundary whose elements start with no particular value, so that
/// memory that is never used is never touched.
template <typename T>
class AlignedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  AlignedArray() = default;
  explicit AlignedArray(std::size_t size)
      : size_(size), data_(static_cast<T*>(::operator new(size * sizeof(T), kAlignment))) {}
  AlignedArray(std::size_t size, T value) : AlignedArray(size) { std::fill_n(data(), size, value); }

  /// Changes the size, and keeps the first `kept` elements.
  void resize(std::size_t size, std::size_t kept) {
    AlignedArray resized(size);
    std::copy_n(data(), kept, resized.data());
    *this = std::move(resized);
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] T* data() { return data_.get(); }
  [[nodiscard]] const T* data() const { return data_.get(); }
  T& operator[](std::size_t index) { return data()[index]; }
  const T& operator[](std::size_t index) const { return data()[index]; }

 private:
  static constexpr std::align_val_t kAlignment{64};

  struct Release {
    void operator()(T* data) const { ::operator delete(data, kAlignment); }
  };

  std::size_t size_ = 0;
  std::unique_ptr<T, Release> data_;
};

}  // namespace holm
