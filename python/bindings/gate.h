#ifndef POLYRULES_PYTHON_BINDINGS_GATE_H_
#define POLYRULES_PYTHON_BINDINGS_GATE_H_

// A fork copies every lock as it stands, but only one thread; and exit destroys the tables under
// any thread that still runs. So threads work inside a gate, which both of those first close.
namespace polyrules::python {

// While it lives, the process neither forks nor exits. It nests. The thread that forks holds the
// GIL, so a thread that is inside must never wait for that.
class InsideGate {
 public:
  InsideGate();
  ~InsideGate();
  InsideGate(const InsideGate&) = delete;
  InsideGate& operator=(const InsideGate&) = delete;
};

// Suspends this thread's InsideGate, if it has any.
class OutsideGate {
 public:
  OutsideGate();
  ~OutsideGate();
  OutsideGate(const OutsideGate&) = delete;
  OutsideGate& operator=(const OutsideGate&) = delete;

 private:
  int depth_;
};

// Lets a fork that is waiting go ahead. Long work calls it every few milliseconds.
void YieldGate();

// Returns once no other thread is inside.
void CloseGate();
void OpenGate();
void OpenGateInChild();

}  // namespace polyrules::python

#endif  // POLYRULES_PYTHON_BINDINGS_GATE_H_
