// In the shape of NIST's 1:N interface 3.0.
#pragma once
#include <frvt_structs.h>

namespace FRVT_1N {
using namespace FRVT;
using Blob = std::vector<uint8_t>;
using Text = const std::string &;
enum class GalleryType { Consolidated, Unconsolidated };
struct Candidate {
    bool isAssigned;
    std::string templateId;
    double score;
};
struct Interface {
    virtual ~Interface() {}
    virtual ReturnStatus initializeTemplateCreation(Text config, TemplateRole) = 0;
    virtual ReturnStatus createFaceTemplate(const Image &, TemplateRole, std::vector<Blob> &, std::vector<EyePair> &) { return {}; }
    virtual ReturnStatus createFaceTemplate(const std::vector<Image> &, TemplateRole, Blob &, std::vector<EyePair> &) = 0;
    virtual ReturnStatus finalizeEnrollment(Text config, Text folder, Text edb, Text manifest, GalleryType) = 0;
    virtual ReturnStatus initializeIdentification(Text config, Text folder) = 0;
    virtual ReturnStatus identifyTemplate(const Blob &probe, const uint32_t length, std::vector<Candidate> &) = 0;
    static std::shared_ptr<Interface> getImplementation();
};
uint16_t API_MAJOR_VERSION{3}, API_MINOR_VERSION{0};
}
