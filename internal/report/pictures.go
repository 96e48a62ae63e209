package report

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/jpeg"

	"percept-ga/raster"
)

func dataURL(kind string, content []byte) template.URL {
	return template.URL("data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(content))
}

func photo(picture *raster.Image) template.URL {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture.RGBA(), &jpeg.Options{Quality: 82}) // a buffer takes all
	return dataURL("jpeg", file.Bytes())
}

func drawing(picture image.Image) template.URL {
	return dataURL("png", raster.FromImage(picture).PNG(""))
}
