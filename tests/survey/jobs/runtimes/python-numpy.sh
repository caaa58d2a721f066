# packages: python3 python3-numpy
checked python3 -c '
import numpy
matrix = numpy.arange(250000).reshape(500, 500) % 17
numpy.save("product.npy", matrix[:100] @ matrix)
print(numpy.load("product.npy").sum(), round(abs(numpy.fft.fft(matrix[0])).max()))'
