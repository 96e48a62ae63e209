// Package train turns labelled images into a model.
//
// [Run] is the master's loop: it keeps the population, and asks an [Evaluator]
// to score it. By default that is one [Worker] in this process, on threads.
// Under MPI it is the other ranks. One seed gives the same model either way.
package train
