# packages: protobuf-compiler
echo 'syntax = "proto3"; message Record { string name = 1; repeated int32 scores = 2; }' >record.proto
checked protoc --cpp_out=. record.proto
cksum record.pb.cc
