// Plain C functions over NIST's C++ interfaces. It is compiled against the user's own headers,
// since their structures have changed between versions. SEARCHES chooses 1:N.
#include <cstring>
#include <string>
#include <vector>

#ifdef SEARCHES
#include <frvt1N.h>
namespace Api = FRVT_1N;
#else
#include <frvt11.h>
namespace Api = FRVT_11;
#endif

using namespace FRVT;
using namespace Api;
using Bytes = std::vector<uint8_t>;

#define EXPORTED extern "C" __attribute__((visibility("default")))

namespace {
std::string said;
Bytes made;
std::vector<Bytes> enrolled;

// As in NIST's driver, one instance enrols, and another makes search templates and searches.
enum Stage { Enrolling, Searching };
std::shared_ptr<Interface> instances[2];
bool has_gallery = false;

template <class Call>
int guarded(Call call) {
    try {
        ReturnStatus status = call();
        said = status.info;
        return static_cast<int>(status.code);
    } catch (const std::exception &error) {
        said = std::string("it threw: ") + error.what();
    } catch (...) {
        said = "it threw an exception";
    }
    return static_cast<int>(ReturnCode::VendorError);
}

// The first of each pair fits the newer interfaces, and the second the older.
template <class I, class... A>
auto create(int, I &i, A &...a) -> decltype(i.createFaceTemplate(a...)) { return i.createFaceTemplate(a...); }
template <class I, class... A>
auto create(long, I &i, A &...a) -> decltype(i.createTemplate(a...)) { return i.createTemplate(a...); }

template <class I, class... A>
auto identify(int, I &i, A &...a) -> decltype(i.identifyTemplate(a...)) { return i.identifyTemplate(a...); }
template <class I, class... A>
auto identify(long, I &i, A &...a) -> decltype(i.identifyTemplate(a..., std::declval<bool &>())) {
    bool decision = false;
    return i.identifyTemplate(a..., decision);
}

#ifdef SEARCHES
const TemplateRole roles[] = {TemplateRole::Enrollment_1N, TemplateRole::Search_1N};
Interface &maker(int stage) { return *instances[stage]; }
#else
const TemplateRole roles[] = {TemplateRole::Enrollment_11, TemplateRole::Verification_11};
Interface &maker(int) { return *instances[0]; }
#endif
}  // namespace

EXPORTED const char *stand_said() { return said.c_str(); }

EXPORTED void stand_versions(int *versions) {
    const int known[] = {API_MAJOR_VERSION, API_MINOR_VERSION, FRVT_STRUCTS_MAJOR_VERSION, FRVT_STRUCTS_MINOR_VERSION};
    std::memcpy(versions, known, sizeof known);
}

EXPORTED int stand_initialise(const char *config) {
    return guarded([&] {
#ifdef SEARCHES
        ReturnStatus status;
        for (int stage : {Enrolling, Searching}) {
            instances[stage] = Interface::getImplementation();
            status = instances[stage]->initializeTemplateCreation(config, roles[stage]);
            if (status.code != ReturnCode::Success) break;
        }
        return status;
#else
        instances[0] = Interface::getImplementation();
        return instances[0]->initialize(config);
#endif
    });
}

// `sizes` has each image's height and width. The template stays valid until the next call.
EXPORTED int stand_create(int stage, int count, const uint8_t **pixels, const int *sizes, const uint8_t **result, size_t *length) {
    made.clear();
    int code = guarded([&] {
        std::vector<Image> faces(count);
        for (int n = 0; n < count; n++) {
            Image &face = faces[n];
            face.height = sizes[2 * n], face.width = sizes[2 * n + 1], face.depth = 24;
            size_t bytes = size_t(3) * face.height * face.width;
            face.data.reset(new uint8_t[bytes], std::default_delete<uint8_t[]>());
            std::memcpy(face.data.get(), pixels[n], bytes);
        }
        std::vector<EyePair> eyes;
        return create(0, maker(stage), faces, roles[stage], made, eyes);
    });
    *result = made.data(), *length = made.size();
    return code;
}

#ifdef SEARCHES
EXPORTED int stand_finalise(const char *config, const char *folder, const char *edb, const char *manifest, int consolidated) {
    return guarded([&] {
        auto kind = consolidated ? GalleryType::Consolidated : GalleryType::Unconsolidated;
        ReturnStatus status = Interface::getImplementation()->finalizeEnrollment(config, folder, edb, manifest, kind);
        if (status.code != ReturnCode::Success) return status;
        if (has_gallery) {  // no instance is ever given a second one
            instances[Searching] = Interface::getImplementation();
            status = instances[Searching]->initializeTemplateCreation(config, roles[Searching]);
            if (status.code != ReturnCode::Success) return status;
        }
        has_gallery = true;
        return instances[Searching]->initializeIdentification(config, folder);
    });
}

// The templates' ids are their places in `scores`.
EXPORTED int stand_search(const uint8_t *probe, size_t length, uint32_t wanted, double *scores, size_t count) {
    return guarded([&] {
        const Bytes query(probe, probe + length);
        std::vector<Candidate> candidates;
        ReturnStatus status = identify(0, *instances[Searching], query, wanted, candidates);
        for (const auto &[assigned, id, score] : candidates) {
            if (!assigned) continue;
            if (std::stoul(id) >= count) return ReturnStatus(ReturnCode::VendorError, "it named the unknown template " + id);
            double &kept = scores[std::stoul(id)];
            if (!(kept >= score)) kept = score;
        }
        return status;
    });
}
#else
EXPORTED int stand_match(const uint8_t *probe, size_t length, const uint8_t *other, size_t other_length, double *score) {
    return guarded([&] { return instances[0]->matchTemplates(Bytes(probe, probe + length), Bytes(other, other + other_length), *score); });
}
#endif
