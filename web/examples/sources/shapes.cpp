// Nobody calls matches(), but the vtable holds it, and it holds a whole regex engine.
extern "C" int printf(const char *, ...);
extern "C" void *realloc(void *, unsigned long);
extern "C" void free(void *);

namespace regex {

template <class T> class Vector {
  T *items = nullptr;
  int count = 0, capacity = 0;
  void grow() { items = static_cast<T *>(realloc(items, sizeof(T) * (capacity = capacity * 2 + 4))); }
  bool full() const { return count == capacity; }

public:
  ~Vector() { free(items); }
  int size() const { return count; }
  bool empty() const { return size() == 0; }
  T &operator[](int index) { return items[index]; }
  T pop() { return items[--count]; }
  int push(T item) {
    if (full()) grow();
    items[count] = item;
    return count++;
  }
};

struct Token { char letter; bool any, repeats; };
struct State { Token token; int next; };
struct Thread { int state; const char *at; };

class Scanner {
  const char *at;
  char take() { return *at++; }
  bool accept(char wanted) { return *at == wanted && take(); }
  Token escaped() { return {take(), false, false}; }
  Token atom() { return accept('\\') ? escaped() : accept('.') ? Token{0, true, false} : Token{take(), false, false}; }

public:
  explicit Scanner(const char *pattern) : at(pattern) {}
  bool done() const { return !*at; }
  Token next() {
    Token token = atom();
    token.repeats = accept('*');
    return token;
  }
};

class Compiler {
  Vector<Token> tokens;
  void scan(Scanner scanner) { while (!scanner.done()) tokens.push(scanner.next()); }

public:
  explicit Compiler(const char *pattern) { scan(Scanner(pattern)); }
  void emit(Vector<State> &states) {
    for (int index = 0; index < tokens.size(); ++index) states.push({tokens[index], index + 1});
  }
};

class Executor {
  Vector<Thread> threads;
  static bool accepts(Token token, char letter) { return letter && (token.any || token.letter == letter); }
  void step(Thread thread, State state) {
    if (state.token.repeats) threads.push({state.next, thread.at});
    if (accepts(state.token, *thread.at)) threads.push({state.token.repeats ? thread.state : state.next, thread.at + 1});
  }

public:
  bool run(Vector<State> &states, const char *text) {
    for (threads.push({0, text}); !threads.empty();) {
      Thread thread = threads.pop();
      if (thread.state == states.size()) return true;
      step(thread, states[thread.state]);
    }
    return false;
  }
};

inline bool search(const char *text, const char *pattern) {
  Vector<State> states;
  Compiler(pattern).emit(states);
  do {
    if (Executor().run(states, text)) return true;
  } while (*text++);
  return false;
}

} // namespace regex

struct Shape {
  virtual double area() const = 0;
  virtual bool matches(const char *pattern) const = 0;
};

struct Square : Shape {
  double side;
  explicit Square(double side) : side(side) {}
  double area() const override { return side * side; }
  bool matches(const char *pattern) const override { return regex::search("square", pattern); }
};

void describe(const Shape &shape) { printf("a shape of area %f\n", shape.area()); }

int main(int argc, char **) {
  Square square(argc);
  const Shape &shape = square;
  return shape.area() > 4;
}
