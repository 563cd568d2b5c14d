module github.com/trueup/trueup/gce/internal/gen

go 1.26.0

require google.golang.org/api v0.317.0
