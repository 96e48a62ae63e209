// Package dataset reads labelled images as users' tools store them: masks, COCO,
// labelme, Pascal VOC and YOLO, and fixations from tables, EyeLink and Tobii.
//
// [Open] finds the images and their labels, and keeps no pixels, so a [Set] is
// small enough to send to every worker. Each [Sample] reads its pixels on request.
package dataset
