// Simulates a random circuit of gates with delays, event by event.
#include <cinttypes>
#include <cstdio>
#include <functional>
#include <memory>
#include <queue>
#include <tuple>
#include <vector>

constexpr int INPUTS = 64, GATES = 3000, CYCLES = 1800;

static uint64_t seed = 110, checksum = 1;

static int random_below(int limit) {
  seed = seed * 6364136223846793005u + 1442695040888963407u;
  return static_cast<int>((seed >> 33) % static_cast<unsigned>(limit));
}

static void record(uint64_t value) {
  checksum = (checksum ^ value) * 0x9e3779b97f4a7c15u;
  checksum ^= checksum >> 29;
}

struct Gate {
  virtual ~Gate() = default;
  virtual bool evaluate() const = 0;

  std::vector<const Gate *> inputs;
  std::vector<int> readers;
  int delay = 1;
  bool output = false, promised = false;
};

struct Input : Gate {
  bool evaluate() const override { return output; }
};

struct Nand : Gate {
  bool evaluate() const override {
    for (const Gate *input : inputs)
      if (!input->output)
        return true;
    return false;
  }
};

struct Nor : Gate {
  bool evaluate() const override {
    for (const Gate *input : inputs)
      if (input->output)
        return false;
    return true;
  }
};

struct Parity : Gate {
  bool evaluate() const override {
    bool odd = false;
    for (const Gate *input : inputs)
      odd ^= input->output;
    return odd;
  }
};

struct Selector : Gate {
  bool evaluate() const override { return (inputs[0]->output ? inputs[1] : inputs.back())->output; }
};

class Circuit {
public:
  Circuit() {
    for (int id = 0; id < INPUTS; id++)
      gates.push_back(std::make_unique<Input>());
    for (int id = INPUTS; id < GATES; id++) {
      gates.push_back(random_gate());
      gates[id]->delay = 1 + random_below(9);
      for (int pins = 2 + random_below(2); pins > 0; pins--) {
        Gate &driver = *gates[random_below(id)];
        gates[id]->inputs.push_back(&driver);
        driver.readers.push_back(id);
      }
      gates[id]->output = gates[id]->promised = gates[id]->evaluate();
    }
  }

  void drive(int id, bool level) {
    if (level != gates[id]->promised) {
      gates[id]->promised = level;
      events.emplace(now + gates[id]->delay, id, level);
    }
  }

  void settle() {
    while (!events.empty()) {
      auto [time, id, level] = events.top();
      events.pop();
      now = time;
      gates[id]->output = level;
      record((now * GATES + id) * 2 + level);
      for (int reader : gates[id]->readers)
        drive(reader, gates[reader]->evaluate());
    }
  }

private:
  using Event = std::tuple<int64_t, int, bool>;

  static std::unique_ptr<Gate> random_gate() {
    switch (random_below(4)) {
    case 0: return std::make_unique<Nand>();
    case 1: return std::make_unique<Nor>();
    case 2: return std::make_unique<Parity>();
    default: return std::make_unique<Selector>();
    }
  }

  std::vector<std::unique_ptr<Gate>> gates;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events;
  int64_t now = 0;
};

int main() {
  Circuit circuit;
  for (int cycle = 0; cycle < CYCLES; cycle++) {
    for (int id = 0; id < INPUTS; id++)
      if (random_below(8) == 0)
        circuit.drive(id, random_below(2));
    circuit.settle();
  }
  printf("%016" PRIx64 "\n", checksum);
  return 0;
}
