// Builds look-and-say sequences in strings.
#include "../support.h"
#include <string>
enum { ROUNDS = 20 };
static std::string say(const std::string &s) {
  std::string out;
  for (size_t i = 0; i < s.size();) {
    size_t end = s.find_first_not_of(s[i], i);
    if (end == std::string::npos) end = s.size();
    out += char('0' + end - i);
    out += s[i];
    i = end;
  }
  return out;
}
int main() {
  for (int r = 0; r < ROUNDS; r++) {
    std::string s(1, char('1' + r % 9));
    while (s.size() < 20000) s = say(s);
    report(s.size() * 256 + s[s.size() / 2]);
  }
}
