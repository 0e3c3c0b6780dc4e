// Filters log lines. It uses enough of the standard library to leave about 2,000 small functions.
#include <iostream>
#include <map>
#include <memory>
#include <regex>
#include <string>

struct Filter {
  virtual ~Filter() = default;
  virtual bool accepts(const std::string &line) const = 0;
};

struct Matching : Filter {
  std::regex pattern;
  explicit Matching(const char *text) : pattern(text) {}
  bool accepts(const std::string &line) const override { return std::regex_search(line, pattern); }
};

int main(int argc, char **argv) {
  std::unique_ptr<Filter> filter = std::make_unique<Matching>(argc > 1 ? argv[1] : "");
  std::map<std::string, int> counts;
  for (std::string line; std::getline(std::cin, line);)
    if (filter->accepts(line)) ++counts[line];
  for (const auto &[line, count] : counts) std::cout << count << '\t' << line << '\n';
}
