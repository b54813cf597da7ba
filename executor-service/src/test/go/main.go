// VMware's vCenter simulator, with an inventory for the tests, and a front that is as strict as vCenter and can be told
// to misbehave. It prints the address of the API and that of its controls, and ends when its input does.
package main

import (
	"context"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"net/url"
	"os"

	"github.com/vmware/govmomi"
	"github.com/vmware/govmomi/find"
	"github.com/vmware/govmomi/object"
	"github.com/vmware/govmomi/simulator"
	"github.com/vmware/govmomi/vim25/types"
)

var background = context.Background()

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func main() {
	model := simulator.VPX()
	model.Machine, model.Datastore, model.Pool = 0, 2, 1
	check(model.Create())
	defer model.Remove()
	model.Service.Listen = &url.URL{Host: "127.0.0.1:0", User: url.UserPassword("user", "s3cret <&>")}
	client := must(govmomi.NewClient(background, model.Service.NewServer().URL, false))
	finder := find.NewFinder(client.Client)
	finder.SetDatacenter(must(finder.DefaultDatacenter(background)))
	addTemplates(finder)

	vcenter := newFront(model.Service)
	api := httptest.NewTLSServer(vcenter)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: api.Certificate().Raw})
	check(os.WriteFile(os.Args[1], certificate, 0o600))
	controls := httptest.NewServer(newControls(vcenter, client, finder))
	fmt.Println(api.Listener.Addr(), controls.URL)
	must(io.Copy(io.Discard, os.Stdin))
}

// Each has a thin disk of 2 GiB, and one adapter on a distributed port group.
func addTemplates(finder *find.Finder) {
	root := must(finder.Folder(background, "vm"))
	folder := must(root.CreateFolder(background, "templates"))
	must(must(root.CreateFolder(background, "apps")).CreateFolder(background, "web"))
	pool := must(finder.ResourcePool(background, "DC0_C0/Resources"))
	network := must(must(finder.Network(background, "DC0_DVPG0")).EthernetCardBackingInfo(background))
	for _, template := range []struct{ name, guest, adapter string }{
		{"debian", "debian9_64Guest", "e1000"},
		{"windows", "windows9Server64Guest", "vmxnet3"},
	} {
		var devices object.VirtualDeviceList
		scsi := must(devices.CreateSCSIController("pvscsi"))
		disk := devices.CreateDisk(scsi.(types.BaseVirtualController), types.ManagedObjectReference{}, "")
		disk.CapacityInKB = 2 << 20
		devices = append(devices, scsi, disk, must(devices.CreateEthernetCard(template.adapter, network)))
		task := must(folder.CreateVM(background, types.VirtualMachineConfigSpec{
			Name:         template.name,
			GuestId:      template.guest,
			Files:        &types.VirtualMachineFileInfo{VmPathName: "[LocalDS_0]"},
			DeviceChange: must(devices.ConfigSpec(types.VirtualDeviceConfigSpecOperationAdd)),
		}, pool, nil))
		check(task.Wait(background))
		machine := must(finder.VirtualMachine(background, template.name))
		check(must(machine.CreateSnapshot(background, "base", "", false, false)).Wait(background))
		check(machine.MarkAsTemplate(background))
	}
	identifyDisks()
}
