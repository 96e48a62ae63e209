"""Print the name and the seconds of one job's peer, on one core, for the input in the current folder."""
import json
import sys
import time
from collections.abc import Callable

import cv2
import numpy as np

Work = Callable[[], object]
cv2.setNumThreads(1)
PHOTO, MASK = "photo/images/0.jpg", "photo/masks/0.png"


def resize() -> Work:
    photo = cv2.imread(PHOTO)
    return lambda: cv2.resize(photo, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)


def enlarge() -> Work:
    photo = cv2.imread(PHOTO, cv2.IMREAD_GRAYSCALE)
    cells = cv2.resize(photo, None, fx=0.25, fy=0.25).astype(np.uint16)
    return lambda: cv2.resize(cells, photo.shape[::-1])


def write() -> Work:
    saliency = cv2.imread("map.png", cv2.IMREAD_UNCHANGED)
    return lambda: cv2.imwrite("peer.png", saliency)


def spectral_residual() -> Work:
    photo, model = cv2.imread(PHOTO), cv2.saliency.StaticSaliencySpectralResidual_create()
    return lambda: model.computeSaliency(photo)


def average_precision() -> Work:
    from sklearn.metrics import average_precision_score

    truth, saliency = (cv2.imread(path, cv2.IMREAD_UNCHANGED).ravel() for path in (MASK, "map.png"))
    return lambda: average_precision_score(truth > 0, saliency)


def svm() -> Work:
    from sklearn.svm import SVC

    rows = np.loadtxt("table.csv", delimiter=",", dtype=str)
    x, classes = rows[:, :-1].astype(float), rows[:, -1]
    return lambda: SVC().fit(x, classes).predict(x)


def dictionary() -> Work:
    from sklearn.decomposition import MiniBatchDictionaryLearning

    patches = np.load("patches.npy").astype(float)
    return lambda: MiniBatchDictionaryLearning(64, alpha=1, fit_algorithm="cd", random_state=0).partial_fit(patches)


PEERS: dict[str, tuple[str, Callable[[], Work]]] = {
    "raster: read a JPEG": ("OpenCV", lambda: lambda: cv2.imread(PHOTO)),
    "raster: shrink": ("OpenCV", resize),
    "raster: enlarge a map": ("OpenCV", enlarge),
    "raster: write a map": ("OpenCV", write),
    "dataset: read a mask": ("OpenCV", lambda: lambda: cv2.imread(MASK, cv2.IMREAD_UNCHANGED) > 0),
    "saliency: spectral residual": ("OpenCV", spectral_residual),
    "metric: masks": ("scikit-learn", average_precision),
    "margin: fit and predict": ("scikit-learn's SVM", svm),
    "sparse: one step": ("scikit-learn", dictionary),
}


def fastest(work: Work) -> float:
    times: list[float] = []
    while sum(times) < 0.4:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


peer = PEERS.get(sys.argv[1])
print(json.dumps({"peer": peer[0], "seconds": fastest(peer[1]())} if peer else {}))
