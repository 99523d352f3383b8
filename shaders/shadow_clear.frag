#version 450
// Leaves only its depth.

void main() {}
