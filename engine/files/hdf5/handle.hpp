// HDF5's C interface with ownership and exceptions. For the source files of files/ only.
#pragma once

#include <hdf5.h>

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

namespace ferretsim::hdf5 {

/// The message is the cause alone, without the file's name.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

[[noreturn]] void throwLastError();

template <class Result>
Result check(Result result) {
    if (result < 0)
        throwLastError();
    return result;
}

/// Owns an identifier of any kind.
class Handle {
public:
    explicit Handle(hid_t id) : id_(check(id)) {}
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
    Handle& operator=(Handle&&) = delete;
    ~Handle() {
        if (id_ >= 0)
            H5Idec_ref(id_);
    }

    [[nodiscard]] hid_t id() const { return id_; }

    /// Unlike the destructor, it reports a failure.
    void close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

private:
    hid_t id_;
};

/// How files are created and opened. It also sets the library up, so it comes before any other call.
Handle fileAccess();

// Nothing made here holds a timestamp.
Handle createFile(const std::filesystem::path& file);
Handle createGroup(const Handle& parent, const std::string& name);

/// A chunked dataset, which can grow along any axis that starts empty. With no dimensions, a plain scalar.
Handle createDataset(const Handle& parent, const std::string& name, hid_t type,
                     std::span<const hsize_t> dimensions, std::span<const hsize_t> chunk);

/// For a sweep's path or measure. HDF5 would take a slash for the name of a group.
std::string datasetNameOf(std::string_view column);

/// UTF-8 of any length.
Handle textType();

void setAttribute(const Handle& object, const char* name, const std::string& value);
void setAttribute(const Handle& object, const char* name, int value);

} // namespace ferretsim::hdf5
