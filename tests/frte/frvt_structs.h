// Declarations of our own, in the shape of NIST's structures 3.1, as far as the bridge uses them.
#pragma once
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace FRVT {
struct Image {
    uint16_t width = 0, height = 0;
    uint8_t depth = 24;
    std::shared_ptr<uint8_t> data;
    int description = 0, illuminant = 0, irisLR = 0;
};
enum class TemplateRole { Enrollment_11, Verification_11, Enrollment_1N, Search_1N };
enum class ReturnCode { Success, UnknownError, ConfigError, FaceDetectionError = 8, VendorError = 17 };
struct ReturnStatus {
    ReturnCode code;
    std::string info;
    ReturnStatus(ReturnCode code = ReturnCode::UnknownError, const std::string &info = "") : code(code), info(info) {}
};
struct EyePair {
    bool isLeftAssigned, isRightAssigned;
    uint16_t xleft, yleft, xright, yright;
};
uint16_t FRVT_STRUCTS_MAJOR_VERSION{3}, FRVT_STRUCTS_MINOR_VERSION{1};
}
