// A vendor's library. A template is the mean red level, which is one more in a reference.
// It refuses the level 13 and aborts at 104. `nearness` comes from a library beside it.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#ifdef SEARCHES
#include <frvt1N.h>
using namespace FRVT_1N;
#else
#include <frvt11.h>
using namespace FRVT_11;
#endif

double nearness(int probe, int enrolled);

struct Levels : Interface {
    ReturnStatus createFaceTemplate(const std::vector<Image> &faces, TemplateRole role, Blob &made, std::vector<EyePair> &) override {
        int sum = 0;
        for (const Image &face : faces) sum += face.data.get()[0];
        if (sum == 104) std::abort();
        if (sum == 13) return {ReturnCode::FaceDetectionError, "nobody there"};
        bool enrols = role == TemplateRole::Enrollment_11 || role == TemplateRole::Enrollment_1N;
        made.assign(enrols ? 40 : 1, sum / faces.size() + enrols);
        return ReturnCode::Success;
    }
    ReturnStatus configured(const std::string &config) {
        return std::ifstream(config + "/weights") ? ReturnCode::Success : ReturnCode::ConfigError;
    }
#ifdef SEARCHES
    std::map<std::string, int> gallery;
    bool makes_probes = false;
    ReturnStatus initializeTemplateCreation(Text config, TemplateRole role) override {
        makes_probes = role == TemplateRole::Search_1N;
        return configured(config);
    }
    ReturnStatus finalizeEnrollment(Text, Text folder, Text edb, Text manifest, GalleryType) override {
        std::ifstream list(manifest), templates(edb, std::ios::binary);
        std::ofstream kept(folder + "/kept");
        std::string id;
        for (long size, offset; list >> id >> size >> offset;) kept << id << ' ' << templates.seekg(offset).get() << '\n';
        return ReturnCode::Success;
    }
    ReturnStatus initializeIdentification(Text, Text folder) override {
        if (!makes_probes || !gallery.empty()) return {ReturnCode::VendorError, "not as NIST calls it"};
        std::ifstream kept(folder + "/kept");
        for (std::string id; kept >> id;) kept >> gallery[id];
        return ReturnCode::Success;
    }
    ReturnStatus identifyTemplate(const Blob &probe, const uint32_t length, std::vector<Candidate> &found) override {
        for (auto &[id, level] : gallery) found.push_back({true, id, nearness(probe[0], level)});
        std::sort(found.begin(), found.end(), [](auto &a, auto &b) { return a.score > b.score; });
        found.resize(length);
        return ReturnCode::Success;
    }
#else
    ReturnStatus initialize(const std::string &config) override { return configured(config); }
    ReturnStatus matchTemplates(const Blob &probe, const Blob &enrolled, double &score) override {
        score = nearness(probe[0], enrolled.at(39));
        return ReturnCode::Success;
    }
#endif
};

std::shared_ptr<Interface> Interface::getImplementation() { return std::make_shared<Levels>(); }
