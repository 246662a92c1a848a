// Lights the LED while a model says that the door is open.
// door.h comes from `perceptron export`; see docs/porting.md.
#include "door.h"

void setup() {
  pinMode(LED_BUILTIN, OUTPUT);
}

void loop() {
  // In the order of the training file: light, then distance.
  int light = analogRead(A0), distance = analogRead(A1);
  door_input x[DOOR_FEATURES];
  x[0] = min(light, DOOR_INPUT_LIMIT);
  x[1] = min(distance, DOOR_INPUT_LIMIT);
  digitalWrite(LED_BUILTIN, door(x) > 0 ? HIGH : LOW);
}
