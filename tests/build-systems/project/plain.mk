main: main.o librecord.so
	$(CXX) $(CXXFLAGS) main.o -L. -lrecord -Wl,-rpath,'$$ORIGIN' -o $@

librecord.so: record.o
	$(CC) $(CFLAGS) -shared -Wl,--no-undefined $^ -o $@

CPPFLAGS += -MMD -fPIC
