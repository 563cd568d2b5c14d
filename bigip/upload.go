package bigip

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	uploadDirectory = "/var/config/rest/downloads/"
	uploadChunk     = 512 << 10
	// uploadRecord starts the ledger's record of an upload that is still to be removed.
	uploadRecord = "upload:"
)

// uploadName is checked before a name from the ledger goes to unix-rm.
var uploadName = regexp.MustCompile(`^trueup-[0-9a-f]{32}$`)

type upload struct{ name, content string }

// newUpload derives the name from the destination, since all uploads share one directory.
func newUpload(collection, key, content string) upload {
	digest := sha256.Sum256([]byte(collection + key))
	return upload{fmt.Sprintf("trueup-%x", digest[:16]), content}
}

// withUploads puts files on the device for as long as use runs. They may be
// private keys, so the ledger lists them first: if this run is cut short, the next
// one removes them.
func (d *device) withUploads(ctx context.Context, partition string, uploads []upload, use func() error) error {
	records := make([]string, len(uploads))
	for i, u := range uploads {
		records[i] = uploadRecord + u.name
	}
	d.unswept.Store(partition, true)
	err := d.editLedger(ctx, partition, records, nil)
	for _, u := range uploads {
		if err == nil {
			err = d.send(ctx, u)
		}
	}
	if err == nil {
		err = use()
	}
	if sweepErr := d.sweep(ctx, partition); err == nil {
		return sweepErr
	}
	return err // a failed sweep is tried again when the run ends
}

func (d *device) send(ctx context.Context, u upload) error {
	offset := 0
	for chunk := range slices.Chunk([]byte(u.content), uploadChunk) {
		err := d.do(ctx, rest.Request{
			Method: http.MethodPost, Path: "/mgmt/shared/file-transfer/uploads/" + u.name, Raw: chunk, Safety: rest.Idempotent,
			Header: http.Header{"Content-Range": {fmt.Sprintf("%d-%d/%d", offset, offset+len(chunk)-1, len(u.content))}},
		})
		if err != nil {
			return err
		}
		offset += len(chunk)
	}
	return nil
}

func (d *device) unsweptPartitions() (partitions []string) {
	for key := range d.unswept.Range {
		partitions = append(partitions, key.(string))
	}
	slices.Sort(partitions)
	return partitions
}

func (d *device) sweepUploads(ctx context.Context) error {
	var errs []error
	for _, partition := range d.unsweptPartitions() {
		errs = append(errs, d.sweep(ctx, partition))
	}
	return errors.Join(errs...)
}

// sweep removes the uploads that a partition's ledger lists.
func (d *device) sweep(ctx context.Context, partition string) error {
	records, _, err := d.reader(nil).ledger(ctx, partition)
	records = slices.DeleteFunc(records, func(record string) bool { return !isUploadRecord(record) })
	for _, record := range records {
		if err == nil {
			err = d.removeUpload(ctx, strings.TrimPrefix(record, uploadRecord))
		}
	}
	if err == nil && len(records) > 0 {
		err = d.editLedger(ctx, partition, nil, records)
	}
	if err != nil {
		return fmt.Errorf("removing uploaded files: %w", err)
	}
	d.unswept.Delete(partition)
	return nil
}

func isUploadRecord(record string) bool {
	name, ok := strings.CutPrefix(record, uploadRecord)
	return ok && uploadName.MatchString(name)
}

func (d *device) removeUpload(ctx context.Context, name string) error {
	var reply struct{ CommandResult string }
	request := post("util/unix-rm", props{"command": "run", "utilCmdArgs": uploadDirectory + name})
	request.Safety, request.Into = rest.Idempotent, &reply
	if err := d.do(ctx, request); err != nil {
		return err
	}
	// The command reports a failure as text in a successful reply.
	if reply.CommandResult != "" && !strings.Contains(reply.CommandResult, "No such file") {
		return &reconcile.DeviceError{Operation: "POST " + request.Path, Message: reply.CommandResult}
	}
	return nil
}
