#include "files/hdf5/scales.hpp"

#include <hdf5_hl.h>

#include <vector>

namespace ferretsim::hdf5 {
namespace {

hobj_ref_t referenceTo(const Handle& dataset) {
    hobj_ref_t reference = 0;
    check(H5Rcreate(&reference, dataset.id(), ".", H5R_OBJECT, -1));
    return reference;
}

void writeList(const Handle& dataset, const char* name, const Handle& type, hsize_t count,
               const void* items) {
    const Handle space(H5Screate_simple(1, &count, nullptr));
    const Handle attribute(H5Acreate2(dataset.id(), name, type.id(), space.id(), H5P_DEFAULT, H5P_DEFAULT));
    check(H5Awrite(attribute.id(), type.id(), items));
}

} // namespace

void makeScale(const Handle& dataset, const std::string& name) {
    check(H5DSset_scale(dataset.id(), name.c_str()));
}

void attachScale(const Handle& dataset, std::size_t axis, const Handle& scale) {
    check(H5DSattach_scale(dataset.id(), scale.id(), static_cast<unsigned>(axis)));
}

// The two attributes are those of HDF5's Dimension Scale Specification.
void attachScales(std::span<const Handle* const> datasets, std::span<const Handle* const> scales) {
    struct Use {
        hobj_ref_t dataset;
        int dimension;
    };
    const Handle useType(H5Tcreate(H5T_COMPOUND, sizeof(Use)));
    check(H5Tinsert(useType.id(), "dataset", offsetof(Use, dataset), H5T_STD_REF_OBJ));
    check(H5Tinsert(useType.id(), "dimension", offsetof(Use, dimension), H5T_NATIVE_INT));
    std::vector<Use> uses(datasets.size());
    std::vector<hobj_ref_t> references(scales.size());
    for (std::size_t axis = 0; axis < scales.size(); ++axis) {
        references[axis] = referenceTo(*scales[axis]);
        for (std::size_t i = 0; i < uses.size(); ++i) {
            uses[i].dataset = referenceTo(*datasets[i]);
            uses[i].dimension = static_cast<int>(axis);
        }
        writeList(*scales[axis], REFERENCE_LIST, useType, uses.size(), uses.data());
    }

    const Handle listType(H5Tvlen_create(H5T_STD_REF_OBJ));
    for (const Handle* dataset : datasets) {
        std::vector<hvl_t> lists(check(H5Sget_simple_extent_ndims(Handle(H5Dget_space(dataset->id())).id())));
        for (std::size_t axis = 0; axis < scales.size(); ++axis)
            lists[axis] = {1, &references[axis]};
        writeList(*dataset, DIMENSION_LIST, listType, lists.size(), lists.data());
    }
}

} // namespace ferretsim::hdf5
