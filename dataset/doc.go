// Package dataset reads labelled images as users store them.
//
// A folder holds images/, and beside it one of:
//
//	masks/<stem>.png           one class
//	masks/<class>/<stem>.png   several classes
//	fixations.csv              the columns image, x, y and optionally subject
//
// [Open] only lists the files, so a [Set] is small enough to send to every
// worker. Each [Sample] reads its pixels on request.
package dataset
