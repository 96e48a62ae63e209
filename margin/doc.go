// Package margin is Margin Setting, the classifier of Caulfield and Fu.
//
// Each class is covered by balls, and each ball reaches as far as the nearest
// training row of another class. A margin shrinks every ball, and so trades
// errors for rows that are "unknown". [Published] follows the appendix of
// "Primitive attempt to turn images into percepts" step for step. The default
// holds up in many dimensions, and averages several covers.
//
// The package knows nothing of images. One seed gives the same classifier on any number of threads.
package margin
