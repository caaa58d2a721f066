# What the specs of drives share. Programs ask any disk these requests, to learn what it is.
import "../common/devices.spec"

fd scsi_generic = major == 21
fd drive = block || scsi_generic
