// In the shape of NIST's 1:1 interface 6.0.
#pragma once
#include <frvt_structs.h>

namespace FRVT_11 {
using namespace FRVT;
using Blob = std::vector<uint8_t>;
struct Interface {
    virtual ~Interface() {}
    virtual ReturnStatus initialize(const std::string &config) = 0;
    virtual ReturnStatus createFaceTemplate(const std::vector<Image> &, TemplateRole, Blob &, std::vector<EyePair> &) = 0;
    virtual ReturnStatus createFaceTemplate(const Image &, TemplateRole, std::vector<Blob> &, std::vector<EyePair> &) { return {}; }
    virtual ReturnStatus matchTemplates(const Blob &probe, const Blob &enrolled, double &score) = 0;
    static std::shared_ptr<Interface> getImplementation();
};
uint16_t API_MAJOR_VERSION{6}, API_MINOR_VERSION{0};
}
