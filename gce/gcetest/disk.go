package gcetest

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

func disks() *kind {
	return &kind{
		levels:  "regions zones",
		output:  "status users",
		prepare: prepareDisk,
		show: func(g *cloud, o *object, reply doc) {
			reply["status"], reply["users"] = "READY", links(sortedRefs(g.users[o.ref]))
			fill(reply, doc{"physicalBlockSizeBytes": "4096"})
		},
		methods: map[string]method{
			"setLabels": setLabels(),
			"resize": edit(func(c *call, next doc) {
				c.check(gigabytes(c.input) > gigabytes(next), "sizeGb", c.input["sizeGb"], "The new size must be larger than the current one.")
				next["sizeGb"] = c.input["sizeGb"]
			}),
			"patch": standard(func(c *call, next doc) {
				paths := append(c.query["paths"], c.mask()...)
				c.check(len(paths) > 0, "paths", "", "The fields to update must be named.")
				for _, path := range paths {
					c.oneOf(doc{"paths": path}, "paths", "accessMode provisionedIops provisionedThroughput")
					next[path] = c.input[path]
				}
			}),
		},
	}
}

func gigabytes(disk doc) int {
	size, _ := strconv.Atoi(fmt.Sprint(disk["sizeGb"]))
	return size
}

func prepareDisk(c *call, body doc) {
	fill(body, doc{"type": c.target.sibling("diskTypes", "pd-standard").link(), "sizeGb": cmp.Or(when(has(body, "sourceImage"), "10"), "500")})
	diskType, _ := c.read(reference{path: "diskType", to: "diskTypes", local: true}, body["type"])
	body["type"], body["sizeGb"] = diskType.link(), fmt.Sprint(body["sizeGb"])
	size, err := strconv.Atoi(text(body, "sizeGb"))
	c.check(err == nil && size > 0, "sizeGb", body["sizeGb"], "Must be a positive number.")
	c.check((level(c.target.scope) == "regions") == (len(list(body, "replicaZones")) == 2), "replicaZones", "", "Exactly a regional disk needs two.")
	for i, zone := range texts(body, "replicaZones") {
		list(body, "replicaZones")[i] = c.zoneLink("replicaZones", zone)
	}
	if !has(body, "sourceImage") {
		return
	}
	c.check(size >= 10, "sizeGb", size, "Requested disk size cannot be smaller than the image size (10 GB).")
	if r, ok := c.read(reference{path: "sourceImage", to: "images"}, body["sourceImage"]); ok {
		if image := c.image(r); image != nil {
			body["sourceImage"] = image.link()
		}
	}
}

// image finds an image by name or as "family/NAME".
func (c *call) image(r ref) *object {
	image := c.get(r)
	if strings.HasPrefix(r.name, "family/") {
		image = c.get(c.families[r])
	}
	if image == nil {
		c.fail(notFound(r.path()))
	}
	return image
}

func (g *cloud) publish(project, family, name string) {
	r := ref{project, global, "images", name}
	image := g.get(r)
	if image == nil {
		image = g.add(r)
	}
	image.builtIn, image.body = true, doc{"name": name, "family": family, "status": "READY", "diskSizeGb": "10"}
	g.projects[project], g.families[r.named("family/"+family)] = true, r
}
